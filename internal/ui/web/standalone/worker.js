// Starts the engine in a worker, and gives it what Go cannot reach by itself. Go's own wasm_exec.js has run before.

import { routineImports } from "./routines.js";

/** @import {Start} from "./worker-link.js" */

/**
 * What this script uses of the worker's scope, which has no types beside the page's.
 * @typedef {object} Scope
 * @property {new () => {importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void>}} Go
 * @property {Record<string, unknown>} fs
 * @property {new () => {readAsArrayBuffer: (blob: Blob) => ArrayBuffer}} FileReaderSync
 */
const { Go, fs, FileReaderSync } = /** @type {Scope} */ (/** @type {unknown} */ (self));

/** @type {unknown[]} the messages that come before the engine is ready for them */
const early = [];
let complaints = ""; // that Go has printed

/** @param {...unknown} callbackLast */
function noSuchFile(...callbackLast) {
  /** @type {(error: Error) => void} */ (callbackLast.at(-1))(Object.assign(new Error(), { code: "ENOENT" }));
}

Object.assign(fs, {
  open: noSuchFile,
  stat: noSuchFile,
  lstat: noSuchFile,
  /**
   * @param {number} _descriptor
   * @param {Uint8Array} bytes
   */
  writeSync(_descriptor, bytes) {
    complaints += new TextDecoder().decode(bytes);
    return bytes.length;
  },
});

Object.assign(self, {
  /** @param {(message: unknown) => void} take gets every message, from the first on */
  receive(take) {
    self.onmessage = ({ data }) => take(data);
    for (const message of early.splice(0)) take(message);
  },
  /** @param {Blob} blob */
  readBlob(blob) {
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
    } catch {
      return null;
    }
  },
});

/**
 * Runs the engine, which ends only if something has gone wrong.
 * @param {Start} start
 */
async function run({ engine }) {
  const go = new Go();
  /** @type {WebAssembly.Memory} */
  let memory;
  const packed = await fetch(`data:;base64,${engine}`);
  const module = new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } });
  const { instance } = await WebAssembly.instantiateStreaming(module, { ...go.importObject, routines: routineImports(() => memory) });
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
  await go.run(instance);
  console.error(complaints);
  throw new Error(complaints.match(/^(?:fatal error|panic): (.*)/m)?.[1] ?? "it has ended");
}

self.onmessage = ({ data }) => {
  if (early.push(data) === 1) run(data).catch((error) => self.postMessage({ kind: "stopped", cause: error.message }));
};
