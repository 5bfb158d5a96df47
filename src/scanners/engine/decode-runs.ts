/** Finds runs of base64 or hex that hold text, and decodes them. */
import type { Span } from '../../domain/spans.js';
import { RunFinder } from '../text/long-runs.js';
import type { Encoding } from './hit.js';

export interface Decoded {
  readonly encoding: Encoding;
  readonly bytes: Buffer;
  /** Where it was decoded from. */
  readonly source: Span;
  /** Maps a span of the decoded bytes to the span that encodes it. */
  locate(start: number, end: number): readonly [start: number, end: number];
}

/** Encodes 18 bytes; nothing shorter can be told from noise. */
const MIN_RUN = 24;
const PROBE_BYTES = 12;
/** Encoders wrap at 60, 64 or 76 columns. */
const MIN_WRAPPED_LINE = 60;
const LINE_BREAK = /(?:\r?\n|\\n)[ \t]{0,40}/y;

function digitValues(...alphabets: readonly string[]): Int8Array {
  const values = new Int8Array(256).fill(-1);
  for (const alphabet of alphabets) {
    for (let value = 0; value < alphabet.length; value++) values[alphabet.charCodeAt(value)] = value;
  }
  return values;
}

const ALPHANUMERIC = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const BASE64_DIGITS = digitValues(`${ALPHANUMERIC}+/`, `${ALPHANUMERIC}-_`);
const RUNS = new RunFinder(`${ALPHANUMERIC}+/-_`, MIN_RUN);
const CODECS = [
  { encoding: 'hex', digits: digitValues('0123456789abcdef', '0123456789ABCDEF'), bits: 4, group: 2 },
  { encoding: 'base64', digits: BASE64_DIGITS, bits: 6, group: 4 },
] as const;
type Codec = (typeof CODECS)[number];

const isDigit = (bytes: Buffer, at: number): boolean => (BASE64_DIGITS[bytes[at] as number] as number) >= 0;

function endOfRun(bytes: Buffer, from: number): number {
  let end = from;
  while (end < bytes.length && isDigit(bytes, end)) end++;
  return end;
}

/** Whether the digits at `from` decode to printable text. Nearly every identifier and hash fails within two bytes. */
function probe(bytes: Buffer, from: number, { digits, bits }: Codec): boolean {
  let pending = 0;
  let pendingBits = 0;
  for (let at = from, printable = 0; printable < PROBE_BYTES; at++) {
    const digit = digits[bytes[at] as number] as number;
    if (digit < 0) return false;
    pending = (pending << bits) | digit;
    pendingBits += bits;
    if (pendingBits < 8) continue;
    pendingBits -= 8;
    const byte = (pending >> pendingBits) & 0xff;
    if (byte > 0x7e || (byte < 0x20 && byte !== 0x0a && byte !== 0x0d && byte !== 0x09)) return false;
    printable++;
  }
  return true;
}

/** A run may begin with a prefix or be cut by a chunk's edge, so each alignment is probed, at its start and its end. */
function align(bytes: Buffer, start: number, end: number, codec: Codec): number | undefined {
  const probeDigits = (PROBE_BYTES * 8) / codec.bits;
  for (let from = start; from < start + codec.group && from + probeDigits <= end; from++) {
    const last = end - probeDigits - ((end - from) % codec.group);
    if (probe(bytes, from, codec)) return from;
    if (!probe(bytes, last, codec)) continue;
    // Hex may follow letters that are no hex digits, as in `0x`.
    let first = last;
    while (first > from && (codec.digits[bytes[first - 1] as number] as number) >= 0) first--;
    return first + ((last - first) % codec.group);
  }
  return undefined;
}

/** Decodes a run together with the lines that it wraps onto, which all have its width but for the last. */
function decodeRun(bytes: Buffer, text: string, start: number, firstEnd: number, codec: Codec): Decoded {
  const width = firstEnd - start;
  const mayWrap = width >= MIN_WRAPPED_LINE && width % codec.group === 0;
  const lineStarts = [start];
  let digits = text.slice(start, firstEnd);
  let end = firstEnd;
  while (mayWrap && digits.length === lineStarts.length * width) {
    LINE_BREAK.lastIndex = end;
    if (!LINE_BREAK.test(text)) break;
    const lineStart = LINE_BREAK.lastIndex;
    const lineEnd = endOfRun(bytes, lineStart);
    // A colon shows that the next line is a YAML key, not more of the value.
    if (lineEnd - lineStart > width || text[lineEnd] === ':') break;
    lineStarts.push(lineStart);
    digits += text.slice(lineStart, lineEnd);
    end = lineEnd;
  }
  const toSource = (digit: number): number => (lineStarts[Math.floor(digit / width)] as number) + (digit % width);
  const locate: Decoded['locate'] = (from, to) => [
    toSource(Math.floor((from * 8) / codec.bits)),
    toSource(Math.ceil((to * 8) / codec.bits) - 1) + 1,
  ];
  return { encoding: codec.encoding, bytes: Buffer.from(digits, codec.encoding), source: { start, end }, locate };
}

function decodeIfText(bytes: Buffer, text: string, start: number, end: number): Decoded | undefined {
  for (const codec of CODECS) {
    const from = align(bytes, start, end, codec);
    if (from !== undefined) return decodeRun(bytes, text, from, end, codec);
  }
  return undefined;
}

/** Visits the runs that start in `lines`, which are whole lines in order. */
export function decodeRuns(
  bytes: Buffer,
  text: string,
  lines: readonly Span[],
  visit: (decoded: Decoded) => void,
): void {
  let covered = 0;
  for (const { start: from, end: to } of lines) {
    const runs = RUNS.find(bytes, from, to);
    for (let index = 0; index < runs.length; index += 2) {
      const start = runs[index] as number;
      const decoded = start >= covered && decodeIfText(bytes, text, start, runs[index + 1] as number);
      if (!decoded) continue;
      visit(decoded);
      covered = decoded.source.end;
    }
  }
}
