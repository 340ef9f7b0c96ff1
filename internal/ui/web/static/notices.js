// What the page tells the user. A notice lasts until the user does something else, or has had time to read it.
// The pointer goes through it.

import { $, find, setText } from "./dom.js";

let timer = 0;
/** @type {string | undefined} */
let shownFault;

/**
 * @param {string} text
 * @param {boolean} isError
 */
export function notify(text, isError = false) {
  Object.assign($("notice"), { textContent: text.trim(), hidden: !text.trim(), className: isError ? "error" : "" });
  raiseMessages();
  window.clearTimeout(timer);
  timer = window.setTimeout(clearNotice, (isError ? 10_000 : 4000) + 50 * text.length);
}

function clearNotice() {
  $("notice").hidden = true;
}

for (const type of ["pointerdown", "keydown", "wheel", "paste", "drop"]) {
  window.addEventListener(type, clearNotice, { capture: true, passive: true });
}

/**
 * Shows why the player cannot be used, and turns off all that needs it. A dialog stays, and can be closed.
 * @param {string} fault or "" if it can be used
 */
export function showHealth(fault) {
  if (fault === shownFault) return;
  shownFault = fault;
  find("controls", HTMLFieldSetElement).disabled = fault !== "";
  for (const button of document.querySelectorAll("dialog [type=submit]")) button.toggleAttribute("disabled", fault !== "");
  $("offline").hidden = !fault;
  setText("offline", fault);
  raiseMessages();
}

/** Puts the messages above any dialog. Of all that is shown over a page, the latest is on top. */
function raiseMessages() {
  $("messages").togglePopover(false);
  $("messages").togglePopover(true);
}

raiseMessages();
