// Requests that may take long. Each is listed with a button that cancels it, and the rest of the page goes on working.

import { $, make } from "./dom.js";
import { page } from "./link.js";
import { notify } from "./notices.js";
import { size } from "./spell.js";

const quietMs = 250; // a job that is quicker is never shown

/** @type {Set<AbortController>} */
const running = new Set();

export function cancelJobs() {
  for (const job of running) job.abort();
}

/**
 * Makes a request, or shows why it failed.
 * @param {string} doing
 * @param {string} route
 * @param {Record<string, string>} query
 * @param {Blob | string} body
 * @returns {Promise<File | null>} the answer, under the name that the player gave it; null if it failed or was cancelled
 */
export async function request(doing, route, query = {}, body = "") {
  const job = new AbortController();
  const progress = make("span", {}, `${doing}…`);
  const row = make("p", {}, progress, make("button", { type: "button", title: "Cancel (Esc)", onclick: () => job.abort() }, "Cancel"));
  const timer = setTimeout(() => $("jobs").append(row), quietMs);
  /** @param {number} bytes */
  const onProgress = (bytes) => progress.replaceChildren(`${doing}: ${size(bytes)}`);
  running.add(job);
  try {
    return await page.link.request({ route, query, body, signal: job.signal, onProgress });
  } catch (error) {
    if (!job.signal.aborted) notify(`${doing} failed: ${error instanceof Error ? error.message : error}`, true);
    return null;
  } finally {
    running.delete(job);
    clearTimeout(timer);
    row.remove();
  }
}

/**
 * @template T
 * @param {string} doing
 * @param {string} route
 * @returns {Promise<T | null>}
 */
export async function requestJSON(doing, route) {
  const answer = await request(doing, route);
  return answer && JSON.parse(await answer.text());
}
