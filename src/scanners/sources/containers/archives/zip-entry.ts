/** One member of a zip, however it was found. */
import type { Budget } from '../budget.js';
import { Bytes, type Pieces } from '../bytes.js';
import { inflateRaw } from '../compression/deflate.js';

export interface ZipEntry {
  readonly name: string;
  open(): Bytes;
}

export const [STORED, DEFLATED] = [0, 8];
export const ENCRYPTED_FLAG = 0x1;
export const LOCAL_HEADER_BYTES = 30;

const DECODERS: Readonly<Record<number, (packed: Bytes) => Pieces>> = {
  [STORED]: (packed) => packed,
  [DEFLATED]: inflateRaw,
  12: async function* (packed) {
    yield* (await import('../compression/bzip2.js')).decodeBzip2(packed);
  },
  93: async function* (packed) {
    yield* (await import('../compression/zstd.js')).decodeZstd(packed);
  },
  95: async function* (packed) {
    yield* (await import('../compression/xz.js')).decodeXz(packed);
  },
};

export function obstacleTo(flags: number, method: number): 'encrypted' | 'unsupported' | undefined {
  if (flags & ENCRYPTED_FLAG) return 'encrypted';
  return method in DECODERS ? undefined : 'unsupported';
}

/** Stored members count too, since many entries can name the same bytes. */
export function decodeEntry(method: number, packed: Bytes, budget: Budget): Bytes {
  return new Bytes(budget.counted(DECODERS[method]?.(packed) ?? []));
}
