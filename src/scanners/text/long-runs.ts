/** Finds long runs of certain characters, such as the digits of base64. long-runs.wat makes the pass. */

import code from './long-runs.wasm.json' with { type: 'json' };
import { loadPass, type Pass } from './wasm.js';

/** The memory holds the table of members, a block of the text, and the runs that were found in it. */
const TEXT = 16;
const BLOCK_BYTES = 32 * 1024;
const OUTPUT = TEXT + BLOCK_BYTES + 32;
const MEMORY_BYTES = OUTPUT + BLOCK_BYTES / 2;

export class RunFinder {
  readonly #members: string;
  readonly #least: number;
  #pass: Pass | undefined;

  /** `members` are ASCII, and a run has at least `least` of them, which is 16 or more. */
  constructor(members: string, least: number) {
    this.#members = members;
    this.#least = least;
  }

  /** The start and then the end of each run between `from` and `to`, in order. */
  find(bytes: Uint8Array, from: number, to: number): number[] {
    this.#pass ??= this.#load();
    const { bytes: memory, words, find } = this.#pass;
    const runs: number[] = [];
    // Blocks overlap, so that each run shows in one of them, and its parts in two can be joined.
    for (let start = from; start + this.#least <= to; start += BLOCK_BYTES - this.#least + 1) {
      const length = Math.min(BLOCK_BYTES, to - start);
      memory.set(new Uint8Array(bytes.buffer, bytes.byteOffset + start, length), TEXT);
      memory[TEXT + length] = 0;
      const last = find(TEXT, TEXT + length, this.#least, OUTPUT) >> 2;
      for (let at = OUTPUT >> 2; at < last; at += 2) {
        const first = start - TEXT + (words[at] as number);
        if (runs.length > 0 && first < (runs[runs.length - 1] as number)) runs.pop();
        else runs.push(first);
        runs.push(start - TEXT + (words[at + 1] as number));
      }
    }
    return runs;
  }

  #load(): Pass {
    const pass = loadPass(code, MEMORY_BYTES);
    for (const byte of Buffer.from(this.#members)) (pass.bytes[byte & 15] as number) |= 1 << (byte >> 4);
    return pass;
  }
}
