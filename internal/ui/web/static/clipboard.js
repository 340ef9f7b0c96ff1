// Copy, cut and paste, as RLE.

import { floatText, load, openDialog } from "./imports.js";
import { request } from "./jobs.js";
import { notify } from "./notices.js";

const refused = "The browser would not let the page write to the clipboard.";

/**
 * Copies the selection, or else the whole pattern.
 * @param {boolean} hasSelection
 */
export function copy(hasSelection) {
  return writeAnswer(request("Copying", "GET /selection"), `Copied the ${hasSelection ? "selection" : "whole pattern"} as RLE.`, refused);
}

export function cut() {
  return writeAnswer(request("Cutting", "POST /cut"), "Cut the selection, as RLE.", `${refused} Undo brings the cells back.`);
}

/**
 * Puts an answer on the clipboard, and says how that went.
 * @param {Promise<Blob | null>} answer null if it has failed, and has said so
 * @param {string} success
 * @param {string} failure
 */
export async function writeAnswer(answer, success, failure = refused) {
  const isWritten = (await writeLater(answer)) || writeAtOnce(await (await answer)?.text());
  if (await answer) notify(isWritten ? success : failure, !isWritten);
}

/**
 * Safari lets a page write only during the press that asked for it. So it is given the promise of the text at once.
 * @param {Promise<Blob | null>} answer
 */
async function writeLater(answer) {
  const type = "text/plain";
  const text = answer.then((blob) => (blob ? new Blob([blob], { type }) : Promise.reject()));
  text.catch(() => {}); // the clipboard may never ask for it
  try {
    await navigator.clipboard.write([new ClipboardItem({ [type]: text })]);
    return true;
  } catch {
    return false;
  }
}

/**
 * Over plain HTTP from another machine, and in another site's frame, there is only the old way.
 * @param {string | undefined} text
 */
function writeAtOnce(text) {
  if (text === undefined) return false;
  document.oncopy = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  const isWritten = document.execCommand("copy");
  document.oncopy = null;
  return isWritten;
}

/** Pastes for someone who has no keyboard. If the browser keeps the clipboard from the page, a box takes the text. */
export async function paste() {
  const text = await navigator.clipboard?.readText().catch(() => "");
  await (text ? floatText(text) : openDialog());
}

export function listenForPaste() {
  document.addEventListener("paste", (event) => {
    if (!event.clipboardData || document.activeElement?.matches("input, textarea")) return;
    event.preventDefault();
    const [file] = event.clipboardData.files;
    if (file) load("float", { label: file.name }, file);
    else floatText(event.clipboardData.getData("text/plain"));
  });
}
