import xz from 'xz-decompress';
import { Bytes } from '../bytes.js';
import type { Reader } from '../container.js';

/** The library shares one decoder under a lock, on which an xz file inside another would wait for ever. */
function withOwnDecoder(input: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  const noLock = { acquire: () => {}, release: () => {} };
  Object.assign(xz.XzReadableStream, { _contextMutex: noLock, _moduleInstance: null, _moduleInstancePromise: null });
  return new xz.XzReadableStream(input);
}

export async function* decodeXz(input: Bytes): AsyncGenerator<Buffer> {
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    const piece = await input.next();
    if (piece) controller.enqueue(piece);
    else controller.close();
  };
  for await (const piece of withOwnDecoder(new ReadableStream({ pull }, { highWaterMark: 0 }))) {
    yield Buffer.from(piece.buffer);
  }
}

export const readXz: Reader = ({ bytes, budget, unwrap }) => unwrap(new Bytes(budget.counted(decodeXz(bytes))));
