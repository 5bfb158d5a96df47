/**
 * A tool would take minutes over every version of every file. So between a file's first version and HEAD's it gets only
 * the passages that are new, all in one copy, and what it finds there is traced back to the version that it came from.
 */
import type { Span } from '../../domain/spans.js';
import type { Placement } from '../engine/hit.js';
import type { Place } from '../sources/place.js';
import type { Source } from '../sources/scope/listing.js';

/** A stretch of a copy that comes from one source. A whole copy is one passage. */
export interface Passage extends Span {
  readonly source: Source;
  readonly place: Place;
  /** Its first line in the copy. */
  readonly line: number;
  /** Added to an offset or a line in the copy, they give that in the source. */
  readonly shift: number;
  readonly lineShift: number;
}

/** A comment in most settings files, and no name can be joined to a value across it. */
const SEPARATOR = '#\n';

function countLines(text: string, start: number, end: number): number {
  let count = 0;
  for (let at = text.indexOf('\n', start); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** The passages of one file's versions. Texts have a character for each byte. */
export class PassageCopy {
  readonly passages: Passage[] = [];
  #length = 0;
  #line = 1;

  /** Returns what to append to the copy. */
  add(source: Source, place: Place, text: string, spans: readonly Span[]): string {
    let added = '';
    let [counted, sourceLine] = [0, 1];
    for (const { start, end } of spans) {
      sourceLine += countLines(text, counted, start);
      counted = start;
      const [at, line] = [this.#length, this.#line];
      const shifts = { shift: start - at, lineShift: sourceLine - line };
      this.passages.push({ source, place, start: at, end: at + end - start, line, ...shifts });
      const piece = text.slice(start, end) + (text[end - 1] === '\n' ? '' : '\n') + SEPARATOR;
      this.#length += piece.length;
      this.#line += countLines(piece, 0, piece.length);
      added += piece;
    }
    return added;
  }
}

export function wholeCopy(source: Source, place: Place): Passage {
  return { source, place, start: 0, end: Infinity, line: 1, shift: 0, lineShift: 0 };
}

export function passageAtLine(passages: readonly Passage[], line: number): Passage {
  return passages.findLast((passage) => passage.line <= line) ?? (passages[0] as Passage);
}

/** Gives nothing for a match that runs from one passage into the next: no version of the file has that text. */
export function traceBack(
  passages: readonly Passage[],
  placement: Placement,
): { passage: Passage; placement: Placement } | undefined {
  const { trace } = placement;
  const passage = passages.findLast(({ start }) => start <= trace.start) as Passage;
  if (trace.end > passage.end && !placement.isLine) return undefined;
  const move = <Moved extends Span>(spans: readonly Moved[]): Moved[] =>
    spans.flatMap((span) => {
      const owner = passages.findLast(({ start }) => start <= span.start);
      const isOwn = owner?.source === passage.source && span.end <= owner.end;
      return isOwn ? [{ ...span, start: span.start + owner.shift, end: span.end + owner.shift }] : [];
    });
  // A tool may name a separator's line for a value that is nowhere to be found.
  const start = passage.start + passage.shift;
  const [moved = { start, end: start, text: '' }] = move([trace]);
  const { parts, hidden } = placement;
  return { passage, placement: { ...placement, trace: moved, parts: move(parts), hidden: move(hidden) } };
}
