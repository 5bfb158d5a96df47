/** Turns a source's bytes into chunks of text to scan, so that no file is held whole. */
import { markedEncoding } from '../../../system/text.js';
import { MAX_REACH } from '../../rules/rule.js';

export interface Chunk {
  /** UTF-8 if the source had a byte-order mark, else as saved. Valid only during the call. */
  readonly bytes: Buffer;
  /** A hit belongs to the chunk in whose own range it starts. The rest is margin, shared with the neighbours. */
  readonly ownStart: number;
  readonly ownEnd: number;
  readonly isLast: boolean;
}

/** Room for the longest match, even as hex. */
const MARGIN = 2 * MAX_REACH;
const CHUNK_BYTES = 16 * MARGIN;
const SAMPLE_BYTES = 8000;
/** Compressed data has one control byte in ten. Text has a stray one at most. */
const MAX_CONTROL_SHARE = 1 / 32;
const MAX_STRAY_BYTES = 4;

function isBinary(bytes: Buffer): boolean {
  let end = Math.min(bytes.length, SAMPLE_BYTES);
  if (!bytes.subarray(0, end).includes(0)) return false;
  // Text that is padded with NULs is still text, but NULs alone are not.
  while (end > 0 && bytes[end - 1] === 0) end--;
  const allowed = Math.max(MAX_STRAY_BYTES, end * MAX_CONTROL_SHARE);
  let controls = 0;
  for (let at = 0; at < end && controls <= allowed; at++) {
    const byte = bytes[at] as number;
    if (byte < 0x09 || (byte > 0x0d && byte < 0x20 && byte !== 0x1b)) controls++;
  }
  return end === 0 || controls > allowed;
}

export class Chunker {
  isBinary = false;
  /** As saved. */
  byteCount = 0;
  readonly #visit: (chunk: Chunk) => boolean;
  #decoder: InstanceType<typeof TextDecoder> | undefined;
  #isSampled = false;
  #pending: Buffer[] = [];
  #pendingBytes = 0;
  #ownStart = 0;

  /** `visit` returns false to be sent no more. */
  constructor(visit: (chunk: Chunk) => boolean) {
    this.#visit = visit;
  }

  readonly push = (piece: Buffer, isLast: boolean): boolean => {
    this.byteCount += piece.length;
    if (!this.#isSampled && !isLast && this.byteCount < SAMPLE_BYTES) return this.#hold(piece);
    const bytes = this.#isSampled ? this.#decode(piece, isLast) : this.#sample(this.#take(piece), isLast);
    if (this.isBinary) return false;
    if (!isLast && this.#pendingBytes + bytes.length < CHUNK_BYTES) return this.#hold(bytes);
    const whole = this.#take(bytes);
    const ownStart = this.#ownStart;
    if (!isLast) this.#hold(whole.subarray(-2 * MARGIN));
    this.#ownStart = MARGIN;
    return this.#visit({ bytes: whole, ownStart, ownEnd: isLast ? whole.length : whole.length - MARGIN, isLast });
  };

  #sample(start: Buffer, isLast: boolean): Buffer {
    this.#isSampled = true;
    const encoding = markedEncoding(start);
    if (encoding) this.#decoder = new TextDecoder(encoding);
    const bytes = this.#decode(start, isLast);
    this.isBinary = isBinary(bytes);
    return bytes;
  }

  #decode(piece: Buffer, isLast: boolean): Buffer {
    return this.#decoder ? Buffer.from(this.#decoder.decode(piece, { stream: !isLast })) : piece;
  }

  #hold(bytes: Buffer): true {
    this.#pending.push(Buffer.from(bytes));
    this.#pendingBytes += bytes.length;
    return true;
  }

  #take(last: Buffer): Buffer {
    if (this.#pending.length === 0) return last;
    const whole = Buffer.concat([...this.#pending, last]);
    this.#pending = [];
    this.#pendingBytes = 0;
    return whole;
  }
}
