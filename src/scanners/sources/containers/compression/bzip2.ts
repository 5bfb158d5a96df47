/** Drives the library block by block. Its own stream cannot be paused, and a few bytes of bzip2 can hold gigabytes. */
import bitIterator from 'unbzip2-stream/lib/bit_iterator.js';
import bzip2 from 'unbzip2-stream/lib/bzip2.js';
import { Bytes, PIECE_BYTES } from '../bytes.js';
import type { Reader } from '../container.js';

const BLOCK_UNIT = 100_000;
/** More than the largest block takes, since the library cannot wait for input. */
const READ_AHEAD_BYTES = 12 * BLOCK_UNIT;

class Output {
  #full: Buffer[] = [];
  #piece = Buffer.allocUnsafe(PIECE_BYTES);
  #length = 0;

  readonly add = (byte: number): void => {
    this.#piece[this.#length++] = byte;
    if (this.#length < PIECE_BYTES) return;
    this.#full.push(this.#piece);
    this.#piece = Buffer.allocUnsafe(PIECE_BYTES);
    this.#length = 0;
  };

  take(): Buffer[] {
    const pieces = [...this.#full.splice(0), Buffer.from(this.#piece.subarray(0, this.#length))];
    this.#length = 0;
    return pieces;
  }
}

export async function* decodeBzip2(input: Bytes): AsyncGenerator<Buffer> {
  const queue: Buffer[] = [];
  let queued = 0;
  let bits: ReturnType<typeof bitIterator> | undefined;
  const hasMore = async (): Promise<boolean> => {
    const used = bits?.bytesRead ?? 0;
    while (queued - used < READ_AHEAD_BYTES && (await input.peek(1)).length > 0) {
      const piece = (await input.next()) as Buffer;
      queue.push(piece);
      queued += piece.length;
    }
    return queued > used;
  };
  const output = new Output();
  // A file may hold several streams in a row.
  while (await hasMore()) {
    bits ??= bitIterator(() => queue.shift());
    const work = new Int32Array(BLOCK_UNIT * bzip2.header(bits));
    for (let checksum: number | null = 0; checksum !== null; await hasMore()) {
      try {
        checksum = bzip2.decompress(bits, output.add, work, work.length, checksum);
      } finally {
        yield* output.take();
      }
    }
  }
}

export const readBzip2: Reader = ({ bytes, budget, unwrap }) => unwrap(new Bytes(budget.counted(decodeBzip2(bytes))));
