// Runs a Go test that was built for WebAssembly with the tag "page": Go's own runner, with the imports that the tag needs.
//
//   GOOS=js GOARCH=wasm go test -tags page -exec "node $PWD/internal/ui/web/tasks/run-wasm.js" ./internal/kernel/...

import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { routineImports } from "../standalone/routines.js";

/** @type {WebAssembly.Memory} */
let memory;
const instantiate = WebAssembly.instantiate;
Object.assign(WebAssembly, {
  /**
   * @param {BufferSource} program
   * @param {WebAssembly.Imports} imports
   */
  async instantiate(program, imports) {
    const result = await instantiate(program, { ...imports, routines: routineImports(() => memory) });
    memory = /** @type {WebAssembly.Memory} */ (result.instance.exports.mem);
    return result;
  },
});

const goRoot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
createRequire(import.meta.url)(join(goRoot, "lib", "wasm", "wasm_exec_node.js"));
