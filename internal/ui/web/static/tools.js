// What a press on the board does: that of a mouse, a finger, or the keyboard's own pointer.

import { $, focusBoard, setText } from "./dom.js";
import { cellAt } from "./frame.js";
import { send } from "./link.js";
import { count } from "./spell.js";

/** @import {Point} from "./frame.js" */
/** @import {Screen} from "./screen.js" */
/** @typedef {"pan" | "draw" | "erase" | "select"} Tool */

export class Tools {
  /** @type {Tool} */
  #tool = "pan";
  /** @type {Tool | "place" | null} what the present press does */
  #gesture = null;
  #screen;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    this.choose("pan");
  }

  get #pointer() {
    return this.#screen.pointer ?? this.#screen.middle;
  }

  /** @param {Tool} tool */
  choose(tool) {
    this.#tool = tool;
    for (const id of ["pan", "draw", "erase", "select"]) $(id).ariaPressed = String(id === tool);
    this.#gesture = null;
    send("letGo");
    this.refresh();
  }

  /** Takes the pen for a state that has been chosen, unless there is a selection, which may be about to be filled with it. */
  chooseForInk() {
    if (!this.#screen.hasSelection) this.choose("draw");
  }

  /** Puts away the selection, or what hangs from the pointer. With neither, it puts away the tool. */
  dismiss() {
    this.#gesture = null;
    if (this.#screen.hasGhost || this.#screen.hasSelection) send("dismiss");
    else this.choose("pan");
  }

  /** @param {boolean} pans whatever the tool is */
  press(pans = false) {
    focusBoard();
    getSelection()?.removeAllRanges(); // or Ctrl+C would copy that text
    if (pans) this.#gesture = "pan";
    else if (this.#screen.hasGhost) this.#gesture = "place";
    else this.#gesture = this.#tool;
    if (this.#gesture !== "pan" && this.#gesture !== "place") send(this.#gesture, this.#pointer);
  }

  /**
   * @param {Point | null} to null if the pointer has left the board
   * @param {boolean} byKeyboard
   */
  move(to, byKeyboard = false) {
    const [screen, from] = [this.#screen, this.#pointer];
    const repaints = screen.hasGhost || screen.marksPointer || byKeyboard;
    Object.assign(screen, { pointer: to, marksPointer: byKeyboard });
    if (to && this.#gesture === "pan") send("pan", { x: from.x - to.x, y: from.y - to.y });
    else if (to && this.#gesture && this.#gesture !== "place") send("drag", to);
    if (repaints) screen.paint();
    this.refresh();
  }

  release() {
    if (this.#gesture && this.#gesture !== "pan") send(this.#gesture === "place" ? "place" : "release", this.#pointer);
    this.#gesture = null;
  }

  /** Ends a press that has turned out to be something else. */
  abandon() {
    if (this.#gesture === "place") this.#gesture = null;
    this.release();
  }

  /**
   * Moves the keyboard's pointer by cells. At the edge of the screen, the view moves in its place.
   * @param {number} across
   * @param {number} down
   */
  nudge(across, down) {
    const { frame, size } = this.#screen;
    const [x, y] = [across, down].map((cells) => cells * (frame?.pixels ?? 1));
    const to = { x: this.#pointer.x + x, y: this.#pointer.y + y };
    const inside = to.x >= 0 && to.y >= 0 && to.x < size.x && to.y < size.y;
    if (!inside) send("pan", { x, y });
    this.move(inside ? to : this.#pointer, true);
  }

  /** The keyboard's click. A selection takes two: one for each corner, or to pick it up and to put it down. */
  enter() {
    this.move(this.#pointer, true);
    if (this.#gesture) {
      this.release();
      return;
    }
    this.press();
    if (this.#gesture !== "select") this.release();
  }

  /** Shows what is under the pointer. */
  refresh() {
    const { frame, pointer, canvas } = this.#screen;
    const cell = frame && pointer ? cellAt(frame, pointer) : [];
    setText("coordinates", cell.map((n, axis) => `${"xy"[axis]} ${count(n, 24)}`).join(" · "));
    const { x, y } = this.#pointer;
    const inSelection = frame?.selection.some(([left, top, width, height]) => x >= left && y >= top && x < left + width && y < top + height);
    canvas.dataset.cursor = this.#screen.hasGhost || (this.#tool === "select" && inSelection) ? "move" : this.#tool;
  }
}
