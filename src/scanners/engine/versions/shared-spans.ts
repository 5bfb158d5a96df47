/** Finds most of what two versions of a file share, quickly. What it misses is only searched again. */
import type { Span } from '../../../domain/spans.js';

/** Its offsets are those of the newer version. */
export interface SharedSpan extends Span {
  /** Added to an offset in the older version, it gives the offset in the newer. */
  readonly shift: number;
  /** Nothing comes before it, or after it, in either version. */
  readonly opensBoth: boolean;
  readonly closesBoth: boolean;
}

/** Ends of spans are found to within this many bytes. */
const GRAIN = 128;
const MIN_SPAN = 4 * GRAIN;
const PROBE_BYTES = 48;
/** Most edits are small, so the search for a probe widens only as the stride does, which keeps this linear. */
const REACH_IN_STRIDES = 16;

function sharedLength(older: string, olderAt: number, newer: string, newerAt: number): number {
  const limit = Math.min(older.length - olderAt, newer.length - newerAt);
  let length = 0;
  for (let step = limit; step >= GRAIN && length < limit; step = (step + 1) >> 1) {
    const end = Math.min(limit, length + step);
    if (newer.slice(newerAt + length, newerAt + end) === older.slice(olderAt + length, olderAt + end)) length = end;
  }
  return length;
}

/** In order of position in both versions. */
export function sharedSpans(older: string, newer: string): SharedSpan[] {
  const spans: SharedSpan[] = [];
  let olderEnd = 0;
  for (let start = 0, stride = GRAIN; start + MIN_SPAN <= newer.length; start += stride) {
    const nearby = older.slice(0, olderEnd + REACH_IN_STRIDES * stride);
    const olderStart = start === 0 ? 0 : nearby.indexOf(newer.slice(start, start + PROBE_BYTES), olderEnd);
    const length = olderStart < 0 ? 0 : sharedLength(older, olderStart, newer, start);
    if (length >= MIN_SPAN) {
      const end = start + length;
      olderEnd = olderStart + length;
      const closesBoth = end === newer.length && olderEnd === older.length;
      spans.push({ start, end, shift: start - olderStart, opensBoth: start === 0, closesBoth });
      start = end;
      stride = GRAIN;
    }
    stride += stride >> 1;
  }
  return spans;
}
