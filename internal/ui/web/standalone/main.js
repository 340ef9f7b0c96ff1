// The page as one file, with its player in a worker.

import "./blank.js"; // first, before anything has changed the page
import { $, find, make } from "../static/dom.js";
import { notify } from "../static/notices.js";
import { startEditor } from "../static/page.js";
import { share } from "./share.js";
import { Shelf } from "./shelf.js";
import { WorkerLink } from "./worker-link.js";

const fragment = location.hash.slice(1);
const isEmbedded = /(^|&)embed(=(1|true)?)?(&|$)/.test(fragment);
document.documentElement.classList.toggle("embed", isEmbedded);
window.addEventListener("hashchange", () => location.reload());

const ownPattern = find("pattern", HTMLMetaElement).content;
const name = `${location.href} ${ownPattern.slice(-16)}`; // which ends with its checksum
const shelf = new Shelf(name);

const entries = shelf.earlierWork().then(({ entries, isNews }) => {
  if (isNews && !isEmbedded) notify("Work from an earlier visit is kept at the top of the library.");
  return entries;
});

$("acts").append(make("button", { type: "button", id: "share" }, "Share…"));
startEditor(new WorkerLink(name, { fragment, ownPattern }, shelf), {
  entries,
  actions: { share: { about: "Share a link, or a page", keys: ["l"], run: share } },
});
