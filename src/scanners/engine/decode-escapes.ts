/** Undoes percent-encoding and string escapes where they hide printable characters. */
import type { Span } from '../../domain/spans.js';
import type { Decoded } from './decode-runs.js';

const MIN_LENGTH = 16;
const CONTROL_ESCAPES: Readonly<Record<string, number>> = { n: 0x0a, r: 0x0d, t: 0x09 };

/** Rules read `\n` and `\"` themselves. Most source files have those, and decoding each would double a scan. */
const TRIGGER = /(?:%|\\u00|\\x)[2-7][0-9A-Fa-f]|\\\//y;
/** Both kinds are undone in one layer. Apart, text that has both would be scanned twice as often at each depth. */
const ESCAPE = /(?:%|\\u00|\\x)([0-9A-Fa-f]{2})|\\([nrt"'/\\])/y;
const [PERCENT, BACKSLASH] = [0x25, 0x5c];
/** Far enough along the line to take in the name that a value is assigned to. */
const REACH = 80;

/** Moves from `from` to the end of the line or, once the reach is used up, to the next blank. */
function widen(text: string, from: number, step: 1 | -1, bound: number): number {
  let at = from;
  for (; at !== bound; at += step) {
    const code = text.charCodeAt(step === 1 ? at : at - 1);
    if (code === 0x0a || (code <= 0x20 && (at - from) * step >= REACH)) break;
  }
  return at;
}

function decodeSpan(text: string, start: number, end: number, encoding: Decoded['encoding']): Decoded {
  const bytes = Buffer.allocUnsafe(end - start);
  /** Pairs of a decoded offset just past an escape and the source offset that it corresponds to. */
  const shifts = [0, start];
  let length = 0;
  for (let at = start; at < end; ) {
    const code = text.charCodeAt(at);
    ESCAPE.lastIndex = at;
    const found = code === PERCENT || code === BACKSLASH ? ESCAPE.exec(text) : null;
    if (!found) {
      bytes[length++] = code;
      at++;
      continue;
    }
    const [whole, hex, character = ''] = found;
    bytes[length++] = hex ? Number.parseInt(hex, 16) : (CONTROL_ESCAPES[character] ?? character.charCodeAt(0));
    at += whole.length;
    shifts.push(length, at);
  }
  const toSource = (offset: number): number => {
    let [low, high] = [0, shifts.length / 2 - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((shifts[middle * 2] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return (shifts[low * 2 + 1] as number) + offset - (shifts[low * 2] as number);
  };
  const locate: Decoded['locate'] = (from, to) => [toSource(from), toSource(to)];
  return { encoding, bytes: bytes.subarray(0, length), source: { start, end }, locate };
}

function nextTrigger(text: string, opener: string, from: number): number {
  for (let at = text.indexOf(opener, from); at >= 0; at = text.indexOf(opener, at + 1)) {
    TRIGGER.lastIndex = at;
    if (TRIGGER.test(text)) return at;
  }
  return text.length;
}

/** Visits the escaped text in `lines`, which are whole lines in order. */
export function decodeEscapes(text: string, lines: readonly Span[], visit: (decoded: Decoded) => void): void {
  for (const { start: from, end: to } of lines) {
    const head = text.slice(0, to);
    for (let covered = from, percent = -1, backslash = -1; covered < to; ) {
      if (percent < covered) percent = nextTrigger(head, '%', covered);
      if (backslash < covered) backslash = nextTrigger(head, '\\', covered);
      const at = Math.min(percent, backslash);
      if (at === to) break;
      const start = widen(text, at, -1, covered);
      covered = widen(text, at, 1, to);
      if (covered - start >= MIN_LENGTH)
        visit(decodeSpan(text, start, covered, at === percent ? 'percent' : 'escapes'));
    }
  }
}
