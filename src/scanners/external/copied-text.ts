/** Searches one file of the copy of the scope. */
import { MAX_DECODE_DEPTH } from '../../domain/limits.js';
import type { Span } from '../../domain/spans.js';
import { decodeEscapes } from '../engine/decode-escapes.js';
import { type Decoded, decodeRuns } from '../engine/decode-runs.js';
import type { Encoding, Trace } from '../engine/hit.js';

export interface Found extends Span {
  readonly encodings: readonly Encoding[];
}

const [LF, CR] = [0x0a, 0x0d];

function findIn(bytes: Buffer, needle: Buffer, depth: number): Found[] {
  const found: Found[] = [];
  for (let at = bytes.indexOf(needle); at >= 0; at = bytes.indexOf(needle, at + needle.length)) {
    found.push({ start: at, end: at + needle.length, encodings: [] });
  }
  if (found.length > 0 || depth === 0) return found;
  const visit = (decoded: Decoded): void => {
    for (const inner of findIn(decoded.bytes, needle, depth - 1)) {
      const [start, end] = decoded.locate(inner.start, inner.end);
      found.push({ start, end, encodings: [decoded.encoding, ...inner.encodings] });
    }
  };
  const text = bytes.toString('latin1');
  const whole = [{ start: 0, end: bytes.length }];
  decodeRuns(bytes, text, whole, visit);
  decodeEscapes(text, whole, visit);
  return found;
}

export class CopiedText {
  readonly #bytes: Buffer;
  readonly #lineStarts = [0];

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
    for (let at = bytes.indexOf(LF); at >= 0 && at + 1 < bytes.length; at = bytes.indexOf(LF, at + 1)) {
      this.#lineStarts.push(at + 1);
    }
  }

  get whole(): Span {
    return { start: 0, end: this.#bytes.length };
  }

  /** A number outside the file gives the nearest line. */
  line(number: number): Span {
    const start = this.#lineStarts[Math.min(Math.max(number, 1), this.#lineStarts.length) - 1] as number;
    return this.linesOf({ start, end: start });
  }

  /** Widens a span to whole lines, without the last line break. */
  linesOf({ start, end }: Span): Span {
    const lineBreak = this.#bytes.indexOf(LF, Math.max(start, end - 1));
    const stop = lineBreak < 0 ? this.#bytes.length : lineBreak;
    const from = start === 0 ? 0 : this.#bytes.lastIndexOf(LF, start - 1) + 1;
    return { start: from, end: stop > from && this.#bytes[stop - 1] === CR ? stop - 1 : stop };
  }

  trace({ start, end }: Span): Trace {
    const text = this.#bytes.toString('latin1', start, end);
    return { start, end: start + text.length, text };
  }

  /** Where the value stands in a span: as it is or, failing that and if asked, encoded. */
  find(value: string, { start, end }: Span, encoded: 'literal' | 'encoded' = 'literal'): Found[] {
    if (value === '') return [];
    const from = Math.max(0, start);
    return findIn(
      this.#bytes.subarray(from, end),
      Buffer.from(value),
      encoded === 'encoded' ? MAX_DECODE_DEPTH : 0,
    ).map((found) => ({ ...found, start: found.start + from, end: found.end + from }));
  }
}
