/** Works out which lines of a version need no new search, and which of those no edit is even near. */
import type { Span } from '../../../domain/spans.js';
import { NEAR_REACH } from '../../rules/rule.js';
import type { SharedSpan } from './shared-spans.js';

/** Whole lines that the older version had, and found nothing in. */
export interface KeptLines extends Pick<SharedSpan, 'start' | 'end' | 'shift'> {
  /** From an anchor in here, a rule of near reach reads only what it read before. */
  readonly quiet: Span;
}

/** The margin is taken in two hops that each end at a line break, so that one long line cannot use it all up. */
const HOP = NEAR_REACH / 2;

export function lineStart(text: string, at: number): number {
  return at > 0 ? text.lastIndexOf('\n', at - 1) + 1 : 0;
}

export function nextLine(text: string, at: number): number {
  return text.indexOf('\n', at) + 1 || text.length;
}

/** `olderLive` is sorted and merged, in the older version's offsets. */
export function keptLines(text: string, shared: readonly SharedSpan[], olderLive: readonly Span[]): KeptLines[] {
  const kept: KeptLines[] = [];
  let index = 0;
  for (const span of shared) {
    const { start: offset, shift, opensBoth, closesBoth } = span;
    // A search for a line break that could leave the span would be quadratic on one long line.
    const inside = text.slice(offset, span.end);
    const first = opensBoth ? 0 : nextLine(inside, 0);
    const last = closesBoth ? inside.length : lineStart(inside, inside.length);
    const quiet = {
      start: offset + (opensBoth ? 0 : nextLine(inside, nextLine(inside, first + HOP) + HOP)),
      end: offset + (closesBoth ? last : lineStart(inside, lineStart(inside, last - HOP) - HOP)),
    };
    // Base64 on the line before an edit may now wrap onto it.
    const to = closesBoth ? last : lineStart(inside, last - 1);
    const keep = (start: number, end: number): void => {
      if (start < end) kept.push({ start: offset + start, end: offset + end, shift, quiet });
    };
    let from = first;
    for (; from < to && index < olderLive.length; index++) {
      const live = olderLive[index] as Span;
      const [start, end] = [live.start + shift - offset, live.end + shift - offset];
      if (start >= to) break;
      if (end <= from) continue;
      if (start > from) keep(from, lineStart(inside, start));
      from = nextLine(inside, end - 1);
      // It may go on in the next span.
      if (from >= to) break;
    }
    keep(from, to);
  }
  return kept;
}
