/** Follows the versions of one file, and tells which lines of each a tool has not been shown yet. */
import { type Span, spansBetween } from '../../domain/spans.js';
import { lineStart, nextLine } from '../engine/versions/kept-lines.js';
import { sharedSpans } from '../engine/versions/shared-spans.js';

/** Past this many lines the memory starts afresh, and a tool may be shown a line again. */
const MAX_REMEMBERED = 200_000;

/** Whole lines, from one that is unchanged to the next such. */
function changedSpans(older: string, text: string): Span[] {
  const unchanged: Span[] = [];
  for (const { start, end, opensBoth, closesBoth } of sharedSpans(older, text)) {
    const inside = text.slice(start, end);
    const from = opensBoth ? 0 : nextLine(inside, nextLine(inside, 0));
    const to = closesBoth ? inside.length : lineStart(inside, lineStart(inside, inside.length) - 1);
    if (from < to) unchanged.push({ start: start + from, end: start + to });
  }
  return spansBetween(unchanged, text.length);
}

export class NewLines {
  /** Each line together with the one before it, so that a line counts as new where it has a new neighbour. */
  readonly #seen = new Set<string>();
  readonly #contextLines: number;
  #older = '';

  constructor(contextLines: number) {
    this.#contextLines = contextLines;
  }

  get isFirst(): boolean {
    return this.#older === '';
  }

  /** Whole lines, in order, with their context. `text` has a character for each byte. */
  advance(text: string): Span[] {
    if (this.#seen.size > MAX_REMEMBERED) this.#seen.clear();
    const spans: Span[] = [];
    for (const { start, end } of changedSpans(this.#older, text)) {
      // A copy, since each remembered piece would keep the whole version alive.
      const changed = Buffer.from(text.slice(start, end), 'latin1').toString('latin1');
      for (let before = 0, at = start > 0 ? nextLine(changed, 0) : 0; at < changed.length; ) {
        const next = nextLine(changed, at);
        if (this.#seen.size < this.#seen.add(changed.slice(before, next)).size)
          addWithContext(spans, text, start + before, start + next, this.#contextLines);
        [before, at] = [at, next];
      }
    }
    this.#older = text;
    return spans;
  }
}

/** `from` to `to` are two neighbours, of which either may be the new one. */
function addWithContext(spans: Span[], text: string, from: number, to: number, contextLines: number): void {
  let [start, end] = [from, to];
  for (let line = 1; line < contextLines; line++) end = nextLine(text, end);
  const last = spans.at(-1);
  for (let line = 1; line < contextLines && start > (last?.end ?? 0); line++) start = lineStart(text, start - 1);
  if (last && start <= last.end) spans[spans.length - 1] = { start: last.start, end };
  else spans.push({ start, end });
}
