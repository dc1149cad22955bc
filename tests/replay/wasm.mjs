// Runs the replay program's wasm build: `node wasm.mjs replay.wasm`.

import { readFileSync } from "node:fs";

const host = {
  /** @param {number} start @param {number} length */
  print_line(start, length) {
    const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    console.log(new TextDecoder().decode(new Uint8Array(memory.buffer, start, length)));
  },
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
process.exitCode = /** @type {(count: number, words: number) => number} */ (instance.exports.main)(0, 0);
