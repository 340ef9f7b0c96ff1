// Binds each action to its button and its keys, and lists them.

import { $, focusBoard, make } from "./dom.js";

/**
 * @typedef {object} Action
 * @property {string} about
 * @property {string[]} keys as a KeyboardEvent names them, after any of "Ctrl+" and "Shift+"
 * @property {(key: string) => void} run
 * @property {string} [shown] the keys, for people, if their list is too long
 */

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const commands = metaKey || (ctrlKey && !altKey); // Ctrl with Alt is AltGr, which types a character
  const name = key === " " ? "Space" : key;
  if (!commands && altKey && key.length > 1) return ""; // the browser's own
  if (!commands && key.length === 1) return name;
  return `${commands ? "Ctrl+" : ""}${shiftKey ? "Shift+" : ""}${key.length === 1 ? name.toUpperCase() : name}`;
}

/**
 * Reports whether a key belongs to what has the focus, or to selected text.
 * @param {string} key
 */
function isTaken(key) {
  if (document.querySelector("dialog[open]")) return true;
  if (key !== "Escape" && $("controls").matches(":disabled")) return true; // a job that stalls the server can be cancelled
  if (key === "Ctrl+V") return true; // see listenForPaste
  if (key === "Ctrl+C" && getSelection()?.isCollapsed === false && $("edits").hidden) return true; // selected cells come before text
  return document.activeElement?.matches(key === "Space" || key === "Enter" ? "input, button" : "input") === true;
}

/** @param {Record<string, Action>} actions by the ID of their button, if they have one */
export function bind(actions) {
  /** @type {Map<string, Action>} */
  const byKey = new Map();
  for (const [id, action] of Object.entries(actions)) {
    for (const key of action.keys) byKey.set(key, action);
    const keys = action.shown ?? action.keys.join(" or ");
    $("keyList").append(make("div", {}, make("dt", {}, keys), make("dd", {}, action.about)));
    const button = document.getElementById(id);
    if (!button) continue;
    Object.assign(button, { title: `${action.about} (${keys})`, onclick: () => action.run("") });
    if (button.querySelector("svg")) button.ariaLabel = action.about;
  }

  document.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    const inDialog = document.querySelector("dialog[open]");
    if (key === "Escape" && !inDialog && document.activeElement?.matches("input")) {
      focusBoard();
    } else if (byKey.has(key) && !isTaken(key) && !(event.target instanceof HTMLInputElement)) {
      event.preventDefault();
      focusBoard(); // so that Enter and Space go there next, and not to a button that was used before
      byKey.get(key)?.run(key);
    }
  });

  // After a click the board has the keys again, so that Space plays and does not press the button once more.
  const refocus = (/** @type {MouseEvent} */ { detail, target }) => {
    if (detail > 0 && target instanceof Element && target.closest("button") && !target.closest("dialog")) focusBoard();
  };
  document.addEventListener("click", refocus, { capture: true });
}
