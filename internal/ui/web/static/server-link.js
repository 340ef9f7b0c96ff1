// The link to `life play --web`. It notices when the server is gone, and finds it again.

import { send, takeFrame } from "./link.js";

/** @import {Link, Listener, Request} from "./link.js" */

const pingMs = 1500;

// Silence is counted in ticks of the page's own timer, so that a page which was itself held up blames nobody.
const silentTicks = 4; // it then says that there is no answer
const hopelessTicks = 20; // and then it tries a new connection

const token = new URLSearchParams(location.search).get("token") ?? "";
const page = crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Returns the address of a path. It is relative to the page's own, so that a proxy may put both anywhere.
 * @param {string} path
 * @param {Record<string, string>} query
 */
const address = (path, query = {}) => new URL(`.${path}?${new URLSearchParams({ token, page, ...query })}`, location.href).href;

/** @implements {Link} */
export class ServerLink {
  name = token;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {(() => void)[]} what to do when each ping is answered */
  #pings = [];

  /** @param {string} command */
  send(command) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(command);
  }

  /**
   * Waits until the server has every command so far.
   * @returns {Promise<void>}
   */
  #settled() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return Promise.resolve();
    send("ping");
    return new Promise((answered) => this.#pings.push(answered));
  }

  /** @param {Request} request */
  async request({ route, query, body, signal, onProgress }) {
    await Promise.race([this.#settled(), new Promise((cancelled) => signal.addEventListener("abort", cancelled))]);
    signal.throwIfAborted();
    const [method, path] = route.split(" ");
    const job = new XMLHttpRequest(); // unlike fetch, it tells its progress while a large answer goes to the disk
    job.open(method, address(path, query));
    job.responseType = "blob";
    job.onprogress = ({ loaded }) => onProgress(loaded);
    signal.addEventListener("abort", () => job.abort());
    await new Promise((ended) => {
      job.onloadend = ended;
      job.send(body);
    });
    if (job.status !== 200) throw new Error(job.status === 0 ? "life did not finish its answer." : await job.response.text());
    return new File([job.response], job.getResponseHeader("Content-Disposition")?.split('"')[1] ?? "");
  }

  /** @param {Listener} listener */
  connect(listener) {
    const socket = new WebSocket(address("/socket").replace(/^http/, "ws"));
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = listener.onConnect;
    let silence = 0;
    socket.onmessage = ({ data }) => {
      silence = 0;
      if (typeof data !== "string") return takeFrame(data, listener);
      listener.onHealth(data === "stalled" ? "life is busy, and does not answer. Waiting for it…" : "");
      this.#pings.shift()?.();
    };

    const watch = setInterval(() => {
      if (this.#pings.length === 0) this.#settled();
      silence++;
      if (silence >= silentTicks) listener.onHealth("life does not answer. Waiting for it…");
      if (silence >= hopelessTicks) startAgain();
    }, pingMs);

    const startAgain = async () => {
      clearInterval(watch);
      Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
      for (const answered of this.#pings.splice(0)) answered();
      listener.onHealth("life has stopped, or cannot be reached. Trying again…");
      await serverReturns(listener);
      this.connect(listener);
    };
    socket.onclose = startAgain;
  }
}

/** @param {Listener} listener */
async function serverReturns(listener) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, pingMs));
    const response = await fetch(address("/"), { method: "HEAD", signal: AbortSignal.timeout(hopelessTicks * pingMs) }).catch(() => null);
    if (response?.ok) return;
    if (response?.status === 403) listener.onHealth("life was started again. Open the new address that it printed.");
  }
}
