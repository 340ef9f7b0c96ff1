// What a tab remembers over a reload. A browser may deny that to a frame, which then starts afresh.

/**
 * Returns what was remembered under a key, and forgets it, so that a duplicate of the tab does not find it too.
 * @template T
 * @param {string} key
 * @returns {T | null}
 */
export function recall(key) {
  try {
    const value = JSON.parse(sessionStorage.getItem(key) ?? "null");
    sessionStorage.removeItem(key);
    return value;
  } catch {
    return null;
  }
}

/**
 * Remembers a value, as it will be when the page goes.
 * @param {string} key
 * @param {() => unknown} value
 */
export function rememberOnLeaving(key, value) {
  window.addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(key, JSON.stringify(value()));
    } catch {} // nobody is left to tell
  });
}
