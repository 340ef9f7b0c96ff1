// The link to the player, wherever that runs: commands go up, frames come down, and requests are answered with files.

import { decode } from "./frame.js";

/** @import {Frame} from "./frame.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} onConnect the player has a new viewer, which knows nothing yet
 * @property {(frame: Frame) => void} onFrame
 * @property {(fault: string) => void} onHealth why the player cannot be used, or "" if it can
 */

/**
 * A request is for one of the routes in requests.go.
 * @typedef {object} Request
 * @property {string} route such as "GET /state"
 * @property {Record<string, string>} query
 * @property {Blob | string} body
 * @property {AbortSignal} signal cancels it
 * @property {(bytes: number) => void} onProgress
 */

/**
 * @typedef {object} Link
 * @property {string} name the same after a reload, if that comes back to the same universe
 * @property {(listener: Listener) => void} connect
 * @property {(command: string) => void} send
 * @property {(request: Request) => Promise<File>} request comes after all commands so far. It fails with words for the user
 */

/** A page has one link, which it is given as it starts. */
export const page = { link: /** @type {Link} */ ({}) };

/**
 * Sends a command: see message.go.
 * @param {string} what
 * @param {{x?: number, y?: number, by?: number, text?: string}} fields
 */
export function send(what, fields = {}) {
  page.link.send(JSON.stringify({ do: what, ...fields }));
}

/**
 * Passes on a frame, and returns it. It asks for the next when the screen is ready, so a hidden page asks for none.
 * @param {ArrayBuffer} message
 * @param {Listener} listener
 */
export function takeFrame(message, listener) {
  requestAnimationFrame(() => send("ready"));
  const frame = decode(message);
  listener.onHealth("");
  listener.onFrame(frame);
  return frame;
}
