/** The engine counts bytes, JavaScript counts UTF-16 units, and the line protocol counts code points. */
import { convertSpans, type Span } from './spans.js';

const MAX_SINGLE_UNIT = 0xffff;
const MIN_FOUR_BYTE_LEAD = 0xf0;

const unitsAt = (text: string, at: number): number => ((text.codePointAt(at) ?? 0) > MAX_SINGLE_UNIT ? 2 : 1);

/** `bytes` is well-formed UTF-8. An offset within a character moves to the end of that character. */
export function bytesToUnits(bytes: Buffer, spans: readonly Span[]): Span[] {
  let at = 0;
  let units = 0;
  return convertSpans(spans, (offset) => {
    for (; at < offset; at++) {
      const byte = bytes[at] as number;
      if ((byte & 0xc0) !== 0x80) units += byte >= MIN_FOUR_BYTE_LEAD ? 2 : 1;
    }
    return units;
  });
}

export function unitsToCodePoints(text: string, spans: readonly Span[]): Span[] {
  let at = 0;
  let points = 0;
  return convertSpans(spans, (offset) => {
    for (; at < offset; points++) at += unitsAt(text, at);
    return points;
  });
}

/** An offset past the end of the text stays past it. */
export function codePointsToUnits(text: string, spans: readonly Span[]): Span[] {
  let at = 0;
  let points = 0;
  return convertSpans(spans, (offset) => {
    for (; points < offset && at <= text.length; points++) at += unitsAt(text, at);
    return at;
  });
}
