// The host's half of kernel/asm/native_page.go: it links the modules that the compiler makes, and calls them.

/**
 * Returns the imports of a Go program that was built with the tag "page". A routine is known by its module's address.
 * @param {() => WebAssembly.Memory} memory of that program, once it has been instantiated
 */
export function routineImports(memory) {
  /** @type {Map<number, (frame: number, module: number) => void>} */
  const routines = new Map();
  return {
    /**
     * @param {number} module
     * @param {number} length
     */
    link(module, length) {
      try {
        const compiled = new WebAssembly.Module(new Uint8Array(memory().buffer, module >>> 0, length));
        const { run } = new WebAssembly.Instance(compiled, { go: { mem: memory() } }).exports;
        routines.set(module, /** @type {() => void} */ (run));
        return true;
      } catch {
        return false; // it is too large, or this browser has no vectors; the interpreter then runs the routine
      }
    },
    /** @param {number} module */
    unlink(module) {
      routines.delete(module);
    },
    /**
     * @param {number} module
     * @param {number} frame
     */
    call(module, frame) {
      routines.get(module)?.(frame, module);
    },
  };
}
