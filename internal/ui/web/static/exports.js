// Downloads of the pattern, and pictures of the view.

import { $, ask, input, make, setText } from "./dom.js";
import { request, requestJSON } from "./jobs.js";
import { send } from "./link.js";
import { size } from "./spell.js";

/**
 * @typedef {object} Format
 * @property {string} name
 * @property {number} bytes roughly
 * @property {string} drops
 * @property {string} refusal why it cannot hold the pattern, if it cannot
 */

const hugeBytes = 50e6;

/**
 * Has the browser save a file, if there is one.
 * @param {File | null} file
 */
export function save(file) {
  if (!file) return;
  const href = URL.createObjectURL(file);
  make("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let chosen = "rle";

/** @param {Format} format */
function choose({ name, bytes }) {
  chosen = name;
  $("huge").hidden = bytes < hugeBytes;
  Object.assign(input("anyway"), { checked: false, disabled: bytes < hugeBytes });
  setText("bulk", size(bytes));
}

/** @param {Format} format */
function choice(format) {
  const { name, bytes, drops, refusal } = format;
  const radio = { type: "radio", name: "format", value: name, checked: name === chosen, disabled: refusal !== "", onchange: () => choose(format) };
  return make(
    "label",
    { className: "choice" },
    make("input", radio),
    make("span", {}, `.${name}`),
    make("span", { className: "hint" }, refusal ? "" : `about ${size(bytes)}`),
    make("span", { className: "hint" }, refusal || (drops ? `Drops ${drops}.` : "Keeps everything.")),
  );
}

/** The player pins the generation that it measures, so that is the one which is saved, however it runs on. */
export async function download() {
  /** @type {{generation: string, formats: Format[]} | null} */
  const offer = await requestJSON("Measuring", "GET /formats");
  if (!offer) return;
  const usable = offer.formats.filter(({ refusal }) => !refusal);
  choose(usable.find(({ name }) => name === chosen) ?? usable[0]);
  $("formats").replaceChildren(...offer.formats.map(choice));
  setText("downloadTitle", `Download generation ${offer.generation}`);
  if ((await ask("downloadDialog")) === null) send("unpin");
  else save(await request("Downloading", "GET /state", { format: chosen }));
}

/** @param {boolean} showsLines */
export async function picture(showsLines) {
  const format = await ask("pictureDialog");
  const [frames, stride] = [input("frames").value, input("stride").value];
  if (format) save(await request("Drawing", "GET /picture", { format, frames, stride, lines: String(showsLines) }));
}
