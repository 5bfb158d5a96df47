/** gzip, and the deflate data of a zip's members, through Node's zlib. */
import { createGunzip, createInflateRaw, type Gunzip, gunzipSync, inflateRawSync } from 'node:zlib';
import { Bytes, PIECE_BYTES } from '../bytes.js';
import type { Reader } from '../container.js';

/** Starting a stream costs more than inflating a small file in one call. */
export const MAX_PACKED_AT_ONCE = 256 * 1024;
const AT_ONCE = { maxOutputLength: 8 * 1024 * 1024 };
/** zlib works on another thread, and may get this far ahead of the scan. */
const STREAMING = { chunkSize: 2 * PIECE_BYTES, highWaterMark: 8 * PIECE_BYTES };
const GZIP_TRAILER_BYTES = 8;

/** Gives all that could be inflated before it throws, and puts back what follows the end of the data. */
async function* inflateWith(stream: Gunzip, input: Bytes): AsyncGenerator<Buffer> {
  const output: Buffer[] = [];
  let failure: unknown;
  let isOver = false;
  let wake = (): void => {};
  const finish = (error?: unknown): void => {
    failure ??= error;
    isOver = true;
    wake();
  };
  const collect = (): void => {
    for (let piece = stream.read(); piece; piece = stream.read()) output.push(piece);
  };
  stream
    .on('error', finish)
    .on('end', finish)
    .on('readable', () => wake());
  const write = (piece: Buffer): Promise<unknown> =>
    new Promise((resolve) => {
      stream.once('close', resolve).write(piece, () => resolve(stream.off('close', resolve)));
    });
  const feed = async (): Promise<void> => {
    for (let fed = 0, piece = await input.next(); piece; piece = await input.next()) {
      // zlib drops the output of a call that finds a wrong checksum, so a trailer gets a call of its own.
      const length = piece.length > GZIP_TRAILER_BYTES && fed === 0 ? piece.length - GZIP_TRAILER_BYTES : piece.length;
      input.putBack(piece.subarray(length));
      await write(piece.subarray(0, length));
      fed += length;
      if (stream.bytesWritten < fed) return input.putBack(piece.subarray(length - (fed - stream.bytesWritten), length));
      if (stream.destroyed) return;
    }
    stream.end();
  };
  const fed = feed().catch(finish);
  try {
    for (collect(); output.length > 0 || !isOver; collect()) {
      if (output.length > 0) yield* output.splice(0);
      else
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
    }
    if (failure) throw failure;
  } finally {
    stream.destroy();
    await fed;
  }
}

export const inflateRaw = (input: Bytes): AsyncGenerator<Buffer> => inflateWith(createInflateRaw(STREAMING), input);

/** Nothing if it is damaged or large: a stream then gets further. */
function atOnce(inflate: typeof gunzipSync, packed: Buffer | undefined): Buffer | undefined {
  try {
    return packed && inflate(packed, AT_ONCE);
  } catch {
    return undefined;
  }
}

export const inflateRawAtOnce = (packed: Buffer): Buffer | undefined => atOnce(inflateRawSync, packed);

export const readGzip: Reader = async ({ bytes, budget, unwrap }) => {
  const whole = atOnce(gunzipSync, await bytes.peekAll(MAX_PACKED_AT_ONCE));
  await unwrap(new Bytes(budget.counted(whole ? [whole] : inflateWith(createGunzip(STREAMING), bytes))));
};
