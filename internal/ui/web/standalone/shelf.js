// Keeps the player's drafts in the browser, so that work outlasts a reload, a closed tab, and an engine that has stopped.

import { notify } from "../static/notices.js";
import { recall, rememberOnLeaving } from "../static/tab-memory.js";

/** @import {Entry} from "../static/library.js" */

/**
 * A draft is a pattern as it was last edited, or else opened. This is version 1 of the database.
 * @typedef {object} Draft
 * @property {string} key
 * @property {File} file an ordinary pattern file
 * @property {string} generation of that file
 * @property {boolean} isEdited
 * @property {number} time
 * @property {boolean} [isNamed] a later visit has told the user of it
 */

/**
 * A place is where a player was: at some generation of a draft, or with none, of what the page's address opens.
 * @typedef {{draft?: Draft, generation: string}} Place
 */

const databaseVersion = 1;
const mostDrafts = 10; // that are edited, and as many that are not
const usualDelayMs = 250; // within which a small pattern's draft is here, before anybody could have left

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open("life", databaseVersion);
  request.onupgradeneeded = () => request.result.createObjectStore("drafts", { keyPath: "key" });
  return resultOf(request);
}

export class Shelf {
  #database = openDatabase();
  /** @type {Promise<Draft[]>} as the page found them, newest first */
  #found = this.#database
    .then((database) => resultOf(database.transaction("drafts").objectStore("drafts").getAll()))
    .then((drafts) => drafts.sort((a, b) => b.time - a.time))
    .catch(() => []);
  /** @type {{key?: string, generation: string} | null} where this tab was before a reload */
  #left;

  /** @type {Map<number, Draft>} the present player's, by the number of their pattern */
  #drafts = new Map();
  /** @type {Draft | undefined} that it started from, as its pattern 0 */
  #resumed;
  #shown = { pattern: 0, generation: "" };
  #hasFailed = false;
  #behindSince = Infinity; // when the player made the first edit that has not come here yet

  /** @param {string} name of the page's universe */
  constructor(name) {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    const left = recall(`place ${name}`);
    const followedLink = arrival?.type === "navigate" && window.parent === window; // a frame may say so of its parent's reload
    this.#left = followedLink ? null : left;
    rememberOnLeaving(`place ${name}`, () => {
      const { draft, generation } = this.place;
      return generation ? { key: draft?.key, generation } : this.#left;
    });
    window.addEventListener("beforeunload", (event) => {
      if (this.#hasFailed || performance.now() - this.#behindSince > usualDelayMs) event.preventDefault(); // the browser then asks
    });
  }

  /** @returns {Promise<Place | null>} where this tab was before a reload */
  async placeBeforeReload() {
    const left = this.#left;
    if (!left?.key) return left;
    const draft = (await this.#found).find(({ key }) => key === left.key);
    return draft ? { draft, generation: left.generation } : null;
  }

  /** @returns {Place} where the player is. Its generation is "" before the first frame */
  get place() {
    return { draft: this.#drafts.get(this.#shown.pattern), generation: this.#shown.generation };
  }

  /**
   * Notes what the page shows.
   * @param {number} pattern
   * @param {string} generation
   */
  note(pattern, generation) {
    this.#shown = { pattern, generation };
  }

  /**
   * Turns to a new player, which starts from a draft, or with none from the address.
   * @param {Draft | undefined} draft
   */
  startFrom(draft) {
    this.#resumed = draft;
    this.#drafts = new Map(draft ? [[0, draft]] : []);
    this.note(0, "");
    this.setBehind(false);
  }

  /** @param {boolean} isBehind there are edits whose draft is still to come */
  setBehind(isBehind) {
    this.#behindSince = isBehind ? Math.min(this.#behindSince, performance.now()) : Infinity;
  }

  /**
   * @param {number} pattern
   * @param {Pick<Draft, "file" | "generation" | "isEdited">} content
   */
  put(pattern, content) {
    const key = this.#drafts.get(pattern)?.key ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    const draft = { ...content, key, time: Date.now(), isEdited: content.isEdited || this.#wasEdited(pattern) };
    this.#drafts.set(pattern, draft);
    this.#change((store) => {
      store.put(draft);
      store.transaction.commit(); // at once, in case the page is about to go
    }).then(
      () => {
        this.#hasFailed = false;
      },
      () => {
        if (draft.isEdited && !this.#hasFailed) notify("This browser will not keep your work over a reload, so download it.", true);
        this.#hasFailed ||= draft.isEdited;
      },
    );
  }

  /** @param {number} pattern */
  remove(pattern) {
    const draft = this.#drafts.get(pattern);
    if (!draft || this.#wasEdited(pattern)) return;
    this.#drafts.delete(pattern);
    this.#change((store) => store.delete(draft.key)).catch(() => {}); // it then goes with the old ones
  }

  /**
   * Reports whether a pattern had been edited before this player started, which the player cannot know.
   * @param {number} pattern
   */
  #wasEdited(pattern) {
    return pattern === 0 && this.#resumed?.isEdited === true;
  }

  /** @param {(store: IDBObjectStore) => void} change */
  async #change(change) {
    const transaction = (await this.#database).transaction("drafts", "readwrite");
    change(transaction.objectStore("drafts"));
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
  }

  /**
   * Returns the edited drafts of earlier visits, for the library, and whether any is news. It drops the oldest.
   * @returns {Promise<{entries: Entry[], isNews: boolean}>}
   */
  async earlierWork() {
    const others = (await this.#found).filter(({ key }) => key !== this.#left?.key);
    const [edited, opened] = [true, false].map((isEdited) => others.filter((draft) => draft.isEdited === isEdited));
    const surplus = [...edited.splice(mostDrafts), ...opened.splice(mostDrafts)];
    const news = edited.filter(({ isNamed }) => !isNamed);
    if (surplus.length + news.length > 0) {
      this.#change((store) => {
        for (const { key } of surplus) store.delete(key);
        for (const { key } of news) resultOf(store.get(key)).then((draft) => draft && store.put({ ...draft, isNamed: true }));
      }).catch(() => {}); // the next visit tries again
    }
    /** @param {number} time */
    const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const entries = edited.map(({ file, time }) => ({ file, name: file.name, about: `Your work of ${when(time)}`, cells: null }));
    return { entries, isNews: news.length > 0 };
  }
}
