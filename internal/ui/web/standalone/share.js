// Shares the pattern in a link, or in a copy of this page.

import { writeAnswer } from "../static/clipboard.js";
import { $, ask, input, setText } from "../static/dom.js";
import { save } from "../static/exports.js";
import { request } from "../static/jobs.js";
import { blankPage } from "./blank.js";

const longestLink = 80_000; // that Safari takes

export async function share() {
  const file = await request("Packing", "GET /share");
  if (!file) return;
  const link = await linkTo(file);
  input("link").value = link;
  input("link").disabled = !link;
  $("shareDialog").querySelector("[value=link]")?.toggleAttribute("hidden", !link);
  const onDisk = "This page is a file on your disk, so the link works only on this computer.";
  setText("aboutLink", !link ? "This pattern is too large for a link." : location.protocol === "file:" ? onDisk : "");

  const answer = ask("shareDialog");
  input("link").select();
  const choice = await answer;
  if (choice === "link") await writeAnswer(Promise.resolve(new Blob([link])), "Copied the link.");
  if (choice === "page") save(await pageWith(file));
}

/**
 * Returns a link that opens a pattern's file, or "" if none can.
 * @param {File} file
 */
async function linkTo(file) {
  if (file.size > longestLink || file.name.endsWith(".pbm")) return "";
  // Chats and forums end a link at some marks that need no escape, and RLE ends with one.
  const text = encodeURIComponent(await file.text()).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  const link = `${location.protocol}//${location.host}${location.pathname}#pattern=${text}`;
  return link.length > longestLink ? "" : link;
}

/**
 * Returns a copy of this page that opens a pattern's file. That is packed and in base64, so none of it can be markup.
 * input/page.go reads it too.
 * @param {File} file
 */
async function pageWith(file) {
  const packed = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  const reader = new FileReader();
  await new Promise((done) => Object.assign(reader, { onloadend: done }).readAsDataURL(packed));
  const copy = /** @type {HTMLElement} */ (blankPage.cloneNode(true));
  copy.querySelector("#pattern")?.setAttribute("content", String(reader.result).split(",")[1]);
  return new File(["<!doctype html>\n", copy.outerHTML], file.name.replace(/\.\w+$/, ".html"));
}
