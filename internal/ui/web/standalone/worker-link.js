// The link to a player in a worker: see ui/worker. If that stops, as when the browser has no more memory for it, another
// goes on from the last edit.

import { $ } from "../static/dom.js";
import { takeFrame } from "../static/link.js";
import { notify } from "../static/notices.js";

/** @import {Link, Listener, Request} from "../static/link.js" */
/** @import {Place, Shelf} from "./shelf.js" */

/**
 * What a worker is sent: a start, and then commands as text, requests, and their cancellations.
 * @typedef {object} Start
 * @property {string} engine the module, packed and in base64
 * @property {string} fragment of the page's address
 * @property {Blob} [file] the pattern, unless the fragment has one
 * @property {string} resumesAt a generation, or ""
 * @property {number} usualMemory the limit in bytes, unless the fragment has one
 * @property {number} mostMemory
 */

/**
 * What it sends. An answer, or a draft, comes in pieces that have its ID, and then ends.
 * @typedef {{kind: "frame", bytes: ArrayBuffer}
 *   | {kind: "piece", id: number, bytes: ArrayBuffer}
 *   | {kind: "end", id: number, name: string, failure: string}
 *   | {kind: "draft", id: number, name: string, isWhole: boolean, pattern: number, generation: string, isEdited: boolean}
 *   | {kind: "noDraft", pattern: number}
 *   | {kind: "behind", isBehind: boolean}
 *   | {kind: "stopped", cause: string}} Message
 */

/** @typedef {{onProgress: Request["onProgress"], resolve: (file: File) => void, reject: (error: Error) => void}} Job */

const MiB = 1 << 20;

// A worker's memory ends at 4 GiB, and it needs about twice its limit. A phone ends a tab long before that.
const usualMemory = (matchMedia("(pointer: coarse)").matches ? 256 : 1024) * MiB;
const [leastMemory, mostMemory] = [16 * MiB, 2048 * MiB];

/** @implements {Link} */
export class WorkerLink {
  #address;
  #shelf;
  /** @type {Worker | undefined} */
  #worker;
  #memory = mostMemory;
  #lastID = 0;
  /** @type {Map<number, Job>} */
  #jobs = new Map();
  /** @type {Map<number, {pieces: Blob[], bytes: number}>} what has come so far, by ID */
  #received = new Map();

  /**
   * @param {string} name
   * @param {{fragment: string, ownPattern: string}} address what the page opens: its fragment, and any pattern that it holds
   * @param {Shelf} shelf
   */
  constructor(name, address, shelf) {
    this.name = name;
    this.#address = address;
    this.#shelf = shelf;
  }

  /** @param {string} command */
  send(command) {
    this.#worker?.postMessage(command);
  }

  /**
   * @param {Request} request
   * @returns {Promise<File>}
   */
  request({ route, query, body, signal, onProgress }) {
    const id = ++this.#lastID;
    this.#worker?.postMessage({ kind: "request", id, route, query: String(new URLSearchParams(query)), body: new Blob([body]) });
    return new Promise((resolve, reject) => {
      this.#jobs.set(id, { onProgress, resolve, reject });
      signal.addEventListener("abort", () => {
        this.#worker?.postMessage({ kind: "cancel", id });
        reject(signal.reason);
      });
    });
  }

  /** @param {Listener} listener */
  async connect(listener) {
    await this.#start(listener, await this.#shelf.placeBeforeReload());
  }

  /**
   * @param {Listener} listener
   * @param {Place | null} place from which to go on, if not from the start
   */
  async #start(listener, place) {
    const { draft, generation = "" } = place ?? {};
    const { fragment, ownPattern } = this.#address;
    const fieldsThatLast = fragment.split("&").filter((field) => field.startsWith("memory="));
    /** @type {Start} */
    const start = {
      engine: $("engineCode").textContent,
      fragment: draft ? fieldsThatLast.join("&") : fragment,
      file: draft?.file ?? (ownPattern ? await (await fetch(`data:;base64,${ownPattern}`)).blob() : undefined),
      resumesAt: draft && BigInt(generation) < BigInt(draft.generation) ? draft.generation : generation,
      usualMemory,
      mostMemory: this.#memory,
    };
    this.#shelf.startFrom(draft);
    const worker = new Worker(URL.createObjectURL(new Blob([$("workerCode").textContent], { type: "text/javascript" })));
    this.#worker = worker;
    worker.onmessage = ({ data }) => (data.kind === "stopped" ? this.#startAgain(listener, place, data.cause) : this.#take(data, listener));
    worker.onerror = (event) => {
      event.preventDefault();
      this.#startAgain(listener, place, event.message ?? "the browser would not start it");
    };
    worker.postMessage(start);
    listener.onConnect();
  }

  /**
   * Replaces a worker that has stopped by one with less memory, whose own limit then refuses what the browser did.
   * @param {Listener} listener
   * @param {Place | null} started where that worker did
   * @param {string} cause
   */
  #startAgain(listener, started, cause) {
    Object.assign(this.#worker ?? {}, { onmessage: null, onerror: null });
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const job of this.#jobs.values()) job.reject(new Error(`the engine has stopped (${cause})`));
    this.#jobs.clear();
    this.#received.clear();
    this.#memory = Math.min(this.#memory, usualMemory) / 2;
    if (this.#memory < leastMemory) {
      listener.onHealth(`The engine cannot run here (${cause}).`);
      return;
    }
    const { place } = this.#shelf;
    this.#start(listener, place.generation ? place : started);
    setTimeout(() =>
      notify(`The engine stopped (${cause}), and goes on from your last edit with a memory limit of ${this.#memory / MiB} MiB.`, true),
    );
  }

  /**
   * @param {Message} message
   * @param {Listener} listener
   */
  #take(message, listener) {
    switch (message.kind) {
      case "frame": {
        const frame = takeFrame(message.bytes, listener);
        this.#shelf.note(frame.history, frame.generation);
        break;
      }
      case "piece": {
        const received = this.#received.get(message.id) ?? { pieces: [], bytes: 0 };
        this.#received.set(message.id, received);
        received.pieces.push(new Blob([message.bytes])); // which the browser can move to its disk
        received.bytes += message.bytes.byteLength;
        this.#jobs.get(message.id)?.onProgress(received.bytes);
        break;
      }
      case "end": {
        const [job, file] = [this.#jobs.get(message.id), this.#fileOf(message)];
        this.#jobs.delete(message.id);
        if (message.failure) job?.reject(new Error(message.failure));
        else job?.resolve(file);
        break;
      }
      case "draft": {
        const [{ pattern, generation, isEdited }, file] = [message, this.#fileOf(message)];
        if (message.isWhole) this.#shelf.put(pattern, { file, generation, isEdited });
        break;
      }
      case "noDraft":
        this.#shelf.remove(message.pattern);
        break;
      case "behind":
        this.#shelf.setBehind(message.isBehind);
    }
  }

  /**
   * Returns all that has come under an ID, and forgets it.
   * @param {{id: number, name: string}} end
   */
  #fileOf({ id, name }) {
    const file = new File(this.#received.get(id)?.pieces ?? [], name);
    this.#received.delete(id);
    return file;
  }
}
