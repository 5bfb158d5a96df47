/**
 * A history holds each line hundreds of times. So a version of a file is searched only where it changed and where the
 * version before it had something to find, and its other anchors are tried again only near an edit. Further off, every
 * rule would fail as it did before, on the very same text.
 */

import { mergeSpans, type Span, spansBetween } from '../../../domain/spans.js';
import { DOCSTRING_REACH } from '../doc-comment.js';
import type { Focus } from '../engine.js';
import type { Hit } from '../hit.js';
import { type KeptLines, keptLines } from './kept-lines.js';
import { type SharedSpan, sharedSpans } from './shared-spans.js';

/** A hit's facts and allow comment are read from no further off than the start of its docstring, and the next lines. */
const CONTEXT_BEFORE = DOCSTRING_REACH;
const CONTEXT_AFTER = 600;

function isSameMatch(a: Hit, b: Hit): boolean {
  const isSameText = a.value === b.value && a.end - a.start === b.end - b.start;
  return isSameText && a.rule === b.rule && a.match.name === b.match.name && a.match.form === b.match.form;
}

/** A file's content, or one chunk of it. It keeps no version alive but the one before it. */
export class Version implements Focus {
  readonly lines: readonly Span[];
  readonly live: Span[] = [];
  readonly #text: string;
  readonly #shared: readonly SharedSpan[];
  readonly #kept: readonly KeptLines[];
  readonly #anchors: number[] = [];
  /** By offset: those that were passed on as occurrences, or repeat one that was. */
  readonly #hits = new Map<number, Hit>();
  #older: Version | undefined;
  #spanOfLastHit = 0;

  constructor(text: string, older: Version | undefined) {
    this.#text = text;
    this.#older = older;
    this.#shared = older ? sharedSpans(older.#text, text) : [];
    this.#kept = older ? keptLines(text, this.#shared, mergeSpans(older.live)) : [];
    if (older) older.#older = undefined;
    this.lines = spansBetween(this.#kept, text.length);
  }

  anchorsToTry(found: readonly number[]): readonly number[] {
    const [all, older] = [this.#anchors, this.#older ? this.#older.#anchors : []];
    const toTry: number[] = [];
    let [next, nextOlder] = [0, 0];
    const takeFound = (end: number): void => {
      for (; next < found.length && (found[next] as number) < end; next += 2) {
        all.push(found[next] as number, found[next + 1] as number);
        toTry.push(found[next] as number, found[next + 1] as number);
      }
    };
    for (const { start, end, shift, quiet } of this.#kept) {
      takeFound(start);
      for (; nextOlder < older.length; nextOlder += 2) {
        const at = (older[nextOlder] as number) + shift;
        if (at >= end) break;
        if (at < start) continue;
        all.push(at, older[nextOlder + 1] as number);
        if (at < quiet.start || at >= quiet.end) toTry.push(at, older[nextOlder + 1] as number);
      }
    }
    takeFound(this.#text.length);
    return toTry;
  }

  /** Notes a hit, and tells whether the older version had it too, with the same context. Hits must come in order. */
  repeats(hit: Hit): boolean {
    // A token's facts depend on its partner, and a decoded value's on the text that it was encoded with.
    if (hit.rule.kind === 'provider' || hit.text !== this.#text) return false;
    this.#hits.set(hit.start, hit);
    while ((this.#shared[this.#spanOfLastHit]?.end ?? hit.end) < hit.end) this.#spanOfLastHit++;
    const span = this.#shared[this.#spanOfLastHit];
    if (!span || !this.#older) return false;
    const before = this.#older.#hits.get(hit.start - span.shift);
    if (!before || !isSameMatch(before, hit)) return false;
    const isSameBefore = span.opensBoth || span.start + CONTEXT_BEFORE <= hit.start;
    return isSameBefore && (span.closesBoth || hit.end + CONTEXT_AFTER <= span.end);
  }
}
