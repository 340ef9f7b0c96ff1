// Turns what mice, fingers and trackpads do on the board into presses, pans and zooms.

import { send } from "./link.js";

/** @import {Point} from "./frame.js" */
/** @import {Tools} from "./tools.js" */

const slop = 6; // the pixels that a finger moves before it is known to be alone

/**
 * @param {MouseEvent} event
 * @param {HTMLElement} board
 * @returns {Point}
 */
function pixelOf(event, board) {
  const { left, top } = board.getBoundingClientRect();
  return { x: Math.floor(event.clientX - left), y: Math.floor(event.clientY - top) };
}

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * Returns where two fingers are, and how far apart.
 * @param {Point[]} fingers
 */
const gripOf = ([a, b]) => ({ middle: { x: (a.x + b.x) >> 1, y: (a.y + b.y) >> 1 }, spread: Math.max(distance(a, b), 1) });

/** Two fingers, which zoom the view and drag it. A drag ends Follow, so a pinch is none until both fingers go one way. */
class Pinch {
  #first;
  #last;
  #isDrag = false;

  /** @param {Point[]} fingers */
  constructor(fingers) {
    this.#first = gripOf(fingers);
    this.#last = gripOf(fingers);
  }

  /** @param {Point[]} fingers */
  move(fingers) {
    const [{ middle, spread }, first, last] = [gripOf(fingers), this.#first, this.#last];
    const drift = Math.abs(spread - first.spread) / 2; // of the middle, if only one finger moves
    this.#isDrag ||= distance(middle, first.middle) > drift + 4 * slop;
    if (this.#isDrag) {
      send("pan", { x: last.middle.x - middle.x, y: last.middle.y - middle.y });
      last.middle = middle;
    }
    const doublings = Math.log2(spread / last.spread);
    if (Math.abs(doublings) < 0.6) return; // beyond a half, so that it does not flicker between two sizes
    send("zoom", { by: Math.round(doublings), ...middle });
    last.spread *= 2 ** Math.round(doublings);
  }
}

/**
 * @param {HTMLElement} board
 * @param {Tools} tools
 */
export function listenToPointers(board, tools) {
  /** @type {Map<number, Point>} */
  const down = new Map();
  /** @type {Point | null} where a finger came down that has not pressed yet, because a second may join it */
  let waiting = null;
  /** @type {Pinch | null} it lasts until all fingers are up */
  let pinch = null;

  board.onpointerdown = (event) => {
    const at = pixelOf(event, board);
    board.setPointerCapture(event.pointerId);
    down.set(event.pointerId, at);
    if (down.size > 1) {
      tools.abandon();
      [waiting, pinch] = [null, new Pinch([...down.values()])];
      return;
    }
    tools.move(at);
    if (event.pointerType === "touch") waiting = at;
    else tools.press(event.button !== 0 || event.shiftKey);
  };
  board.onpointermove = (event) => {
    const at = pixelOf(event, board);
    if (down.has(event.pointerId)) down.set(event.pointerId, at);
    if (pinch && down.size > 1) pinch.move([...down.values()]);
    if (pinch || (waiting && distance(waiting, at) < slop)) return;
    if (waiting) tools.press();
    waiting = null;
    tools.move(at);
  };
  board.onpointerup = board.onpointercancel = (event) => {
    if (!down.delete(event.pointerId)) return;
    if (event.type === "pointercancel") tools.abandon();
    else if (waiting) tools.press();
    tools.release();
    waiting = null;
    if (down.size === 0) pinch = null;
  };
  board.onpointerleave = ({ pointerType }) => {
    if (pointerType !== "touch") tools.move(null);
  };
  board.oncontextmenu = (event) => event.preventDefault();
  // Despite touch-action, Chromium takes a quick gesture for a fling, and would spend the next tap on stopping it.
  board.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
}

const notch = 40; // a wheel turns by at least this many pixels at a time, and fingers on a trackpad start with fewer
const macNotch = 4.000244140625; // but for a Mac's wheel, which turns by multiples of this; a trackpad's steps are whole
const pinchPerDoubling = 70;
const gestureGapMs = 200;

/**
 * Returns by how much a wheel turns at a time, if the event that starts a gesture comes from one; or else 0.
 * @param {WheelEvent & {wheelDeltaY?: number}} event
 */
function notchOf({ deltaMode, deltaX, deltaY, wheelDeltaY, ctrlKey }) {
  const isOneTick = Math.abs(wheelDeltaY ?? 0) === 120 && !ctrlKey; // as browsers also say of a pinch
  if (deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return Number.MIN_VALUE;
  if (deltaX !== 0 || deltaY === 0) return 0;
  if (deltaY % macNotch === 0 || (Math.abs(deltaY) === 4 && isOneTick)) return 4;
  return Math.abs(deltaY) >= notch ? notch : 0;
}

/**
 * A wheel zooms. On a trackpad two fingers pan, and a pinch, which comes as a wheel with Ctrl, zooms.
 * @param {HTMLElement} board
 */
export function listenToWheel(board) {
  let [lastAt, wheelNotch, owed] = [Number.NEGATIVE_INFINITY, 0, 0];
  /** @param {WheelEvent} event */
  const turn = (event) => {
    event.preventDefault();
    if (event.timeStamp - lastAt > gestureGapMs) [wheelNotch, owed] = [notchOf(event), 0];
    lastAt = event.timeStamp;
    if (!wheelNotch && !event.ctrlKey) {
      send("pan", { x: Math.round(event.deltaX), y: Math.round(event.deltaY) });
      return;
    }
    owed += event.deltaY;
    if (Math.abs(owed) < (wheelNotch || pinchPerDoubling)) return;
    send("zoom", { by: -Math.sign(owed), ...pixelOf(event, board) });
    owed = 0;
  };
  board.addEventListener("wheel", turn, { passive: false });
}
