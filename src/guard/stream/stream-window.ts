/** The part of a stream that is in view: what is still held back, and a little of what came before it. */
import { MAX_REACH } from '../../scanners/rules/rule.js';
import { detectInBytes } from '../detect/detect.js';
import { markerFor, mergeSpans } from '../detect/spans.js';
import { endOfSettledLines } from './settled-lines.js';

/** No rule reads this far, even through base64, so what lies further from the end cannot change any more. */
const MAX_HELD = 2 * MAX_REACH;
/** Flowing input is scanned in batches this long, so that little of it is scanned twice. */
const BATCH = 8 * MAX_HELD;
/** What was passed on is scanned again for the name that a later value belongs to. */
const CONTEXT = 8 * 1024;

export type InputState = 'flowing' | 'paused' | 'ended';

/** How a stream spells its characters. The engine sees one byte for each unit. */
export interface Units {
  readonly width: 1 | 2;
  narrow(bytes: Buffer): Buffer;
  encode(marker: string): Buffer;
}

export const BYTES: Units = { width: 1, narrow: (bytes) => bytes, encode: (marker) => Buffer.from(marker) };

export function utf16(encoding: string): Units {
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  return {
    width: 2,
    narrow: (bytes) => Buffer.from(decoder.decode(bytes).replace(/[^\0-\x7f]/g, '\x80'), 'latin1'),
    encode: (marker) =>
      encoding === 'utf-16le' ? Buffer.from(marker, 'utf16le') : Buffer.from(marker, 'utf16le').swap16(),
  };
}

export class StreamWindow {
  readonly #types: ReadonlySet<string>;
  readonly #units: Units;
  #chunks: Buffer[] = [];
  #length = 0;
  /** How many units of the chunks have been passed on. */
  #passedOn = 0;

  constructor(types: ReadonlySet<string>, units: Units) {
    this.#types = types;
    this.#units = units;
  }

  /** Takes a chunk, and returns the output that is ready. */
  push(chunk: Buffer, state: InputState): Buffer {
    this.#chunks.push(chunk);
    this.#length += chunk.length;
    if (state === 'flowing' && this.#length < BATCH * this.#units.width) return Buffer.alloc(0);

    const { width, narrow, encode } = this.#units;
    const bytes = Buffer.concat(this.#chunks);
    const slice = (from: number, to: number): Buffer => bytes.subarray(from * width, to * width);
    const narrowed = narrow(slice(0, Math.floor(bytes.length / width)));
    const text = narrowed.toString('latin1');
    const spans = mergeSpans(detectInBytes(narrowed, this.#types, text));
    const early = state === 'paused' ? endOfSettledLines(text, spans) : 0;
    const settled = state === 'ended' ? bytes.length : Math.max(early, text.length - MAX_HELD);

    const output: Buffer[] = [];
    let at = this.#passedOn;
    for (const { type, start, end } of spans) {
      if (end <= at || Math.max(start, at) >= settled) continue;
      output.push(slice(at, Math.max(at, start)), encode(markerFor(type)));
      at = end;
    }
    const passedOn = Math.max(at, settled);
    output.push(slice(at, passedOn));

    const kept = slice(Math.max(0, passedOn - CONTEXT), bytes.length);
    this.#chunks = [kept];
    this.#length = kept.length;
    this.#passedOn = Math.min(passedOn, CONTEXT);
    return Buffer.concat(output);
  }
}
