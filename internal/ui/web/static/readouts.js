// Shows the numbers and the modes of a frame.

import { $, find, setText } from "./dom.js";
import { notify } from "./notices.js";

/** @import {Frame} from "./frame.js" */

/** @param {Frame} frame */
export function showReadouts(frame) {
  const { labels } = frame;
  const hasGhost = frame.ghosts.length > 0;
  for (const [id, text] of Object.entries(labels)) setText(id, text);
  $("way").hidden = !frame.seeking;
  find("progress", HTMLProgressElement).value = frame.progress;
  setText("dismiss", frame.floats && !hasGhost ? "Put down" : "Done");
  setText("brief", `gen ${labels.generation} · pop ${labels.population}`);
  setText("toggle", frame.seeking ? "Stop" : frame.running ? "Pause" : "Play");
  $("follow").ariaPressed = String(frame.follows);
  find("undo", HTMLButtonElement).disabled = !frame.canUndo;
  find("redo", HTMLButtonElement).disabled = !frame.canRedo;
  $("edits").hidden = !hasGhost && frame.selection.length === 0;
  $("edits").classList.toggle("floating", hasGhost);
  if (frame.notices) {
    const isError = frame.notices.some((notice) => notice.isError);
    notify(frame.notices.map((notice) => notice.text).join("\n"), isError);
  }
}
