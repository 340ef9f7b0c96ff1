// Patterns on their way in. A file opens as a new universe. Text only floats under the pointer, unless the user says otherwise.

import { ask, find, input } from "./dom.js";
import { request } from "./jobs.js";
import { notify } from "./notices.js";

/**
 * @param {string} route "state" opens the pattern, and "float" puts it under the pointer
 * @param {Record<string, string>} query
 * @param {Blob | string} body
 * @returns {Promise<boolean>} whether it was taken
 */
export async function load(route, query, body = "") {
  const warnings = await (await request("Reading the pattern", `POST /${route}`, query, body))?.text();
  if (warnings !== undefined) notify(warnings); // with none, that clears the last notice
  return warnings !== undefined;
}

/** @param {File} file */
const openFile = (file) => load("state", { label: file.name }, file);

/** @param {string} text */
export const floatText = (text) => load("float", { label: "the pasted text", stray: "" }, text);

/** The box starts empty. Only a text that was refused stays in it, to be mended or typed over. */
export async function openDialog() {
  const box = find("text", HTMLTextAreaElement);
  const answer = ask("openDialog");
  box.setSelectionRange(0, box.value.length);
  const route = await answer;
  const text = box.value;
  box.value = "";
  if (route && !(await load(route, { label: "the text" }, text))) box.value ||= text;
}

export function listenForFiles() {
  const chooser = input("file");
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    find("openDialog", HTMLDialogElement).close();
    if (file) openFile(file);
    chooser.value = "";
  };

  let startedHere = false; // as when some digits of a readout are dragged by mistake
  document.addEventListener("dragstart", () => {
    startedHere = true;
  });
  document.addEventListener("dragend", () => {
    startedHere = false;
  });
  /** @param {DragEvent} event */
  const drag = (event) => {
    if (startedHere) return;
    event.preventDefault();
    const { type, dataTransfer: dragged } = event;
    document.body.classList.toggle("dropping", type === "dragover" && dragged?.types.includes("Files") === true);
    if (type !== "drop" || !dragged) return;
    if (dragged.files.length > 0) openFile(dragged.files[0]);
    else floatText(dragged.getData("text/plain"));
  };
  document.addEventListener("dragover", drag);
  document.addEventListener("dragleave", drag);
  document.addEventListener("drop", drag);
}
