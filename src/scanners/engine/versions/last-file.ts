import { Version } from './version.js';

/** Later chunks of a file are searched whole, which bounds the text that is kept. */
const MAX_CHUNKS = 16;

/** Remembers the latest version of one file. A scan brings each file's versions one after another. */
export class LastFile {
  #path: string | undefined;
  #chunks: Version[] = [];

  advance(path: string, chunk: number, text: string): Version | undefined {
    if (chunk >= MAX_CHUNKS) return undefined;
    if (path !== this.#path) this.#chunks = [];
    this.#path = path;
    this.#chunks[chunk] = new Version(text, this.#chunks[chunk]);
    return this.#chunks[chunk];
  }
}
