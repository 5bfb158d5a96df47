import { ZSTDDecoder } from 'zstddec/stream';
import { Bytes } from '../bytes.js';
import type { Reader } from '../container.js';

const STEP_BYTES = 16 * 1024;
/** On damaged data the library gives empty pieces for ever. On sound data each takes an empty frame, of 8 bytes or more. */
const MAX_EMPTY_PIECES = STEP_BYTES / 8;

export async function* decodeZstd(input: Bytes): AsyncGenerator<Buffer> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  // The library cannot wait for input. It takes at most one piece for each that it gives, so one is kept ready.
  let ready: Buffer | undefined;
  let emptyPieces = 0;
  function* supply(): Generator<Buffer> {
    while (ready) {
      const piece = ready;
      ready = undefined;
      emptyPieces = 0;
      yield piece;
    }
  }
  const output = decoder.decodeStreaming(supply());
  while (emptyPieces <= MAX_EMPTY_PIECES) {
    ready ??= await input
      .read(Math.min(STEP_BYTES, (await input.peek(1)).length))
      .then((it) => (it.length ? it : undefined));
    const { done, value } = output.next();
    if (done) return;
    if (value.length === 0) emptyPieces++;
    else yield Buffer.from(value.buffer);
  }
  throw new RangeError('the zstd data is damaged');
}

export const readZstd: Reader = ({ bytes, budget, unwrap }) => unwrap(new Bytes(budget.counted(decodeZstd(bytes))));
