/** Cuts the text around a hit out of its chunk, with every hit in it hidden by offset. */

import { firstEndingAfter, hideSpans, type Span } from '../../domain/spans.js';
import { decodeBytes, type Hit } from '../engine/hit.js';

/** Not yet masked: values that are found elsewhere in the scan may still show. */
export interface Surroundings {
  readonly before: string;
  readonly after: string;
}

const REACH_BYTES = 320;
/** On each side, the value's own line included. */
const LINES_KEPT = 3;
/** With a character for each byte, like the text that it joins. */
const ELLIPSIS = Buffer.from('…').toString('latin1');

function cut(text: string, from: number, to: number, hidden: readonly Span[]): string {
  const inside: Span[] = [];
  for (let index = firstEndingAfter(hidden, from); (hidden[index]?.start ?? to) < to; index++) {
    const { start, end } = hidden[index] as Span;
    inside.push({ start: Math.max(start, from) - from, end: Math.min(end, to) - from });
  }
  return hideSpans(text.slice(from, to), inside);
}

/** `hidden` is sorted and merged. */
export function surroundingsOf(text: string, { start, end, encodings }: Hit, hidden: readonly Span[]): Surroundings {
  const linesBefore = cut(text, Math.max(0, start - REACH_BYTES), start, hidden).split('\n');
  const linesAfter = cut(text, end, Math.min(text.length, end + REACH_BYTES), hidden).split('\n');
  let before = linesBefore.slice(-LINES_KEPT).join('\n');
  let after = linesAfter.slice(0, LINES_KEPT).join('\n');
  // A word that the cut divides could be part of a value, too short now to be recognised.
  if (start > REACH_BYTES && linesBefore.length <= LINES_KEPT) before = before.replace(/^[^\s"',;]*/, ELLIPSIS);
  if (end + REACH_BYTES < text.length && linesAfter.length <= LINES_KEPT) {
    after = after.replace(/(?<![^\s"',;])[^\s"',;]*$/, ELLIPSIS);
  }
  // So could what was encoded along with the value.
  if (encodings.length > 0) {
    before = before.replace(/(?<![\w+/%-])[\w+/%-]+$/, '');
    after = after.replace(/^[\w+/%=-]+/, '');
  }
  return { before: decodeBytes(before), after: decodeBytes(after) };
}
