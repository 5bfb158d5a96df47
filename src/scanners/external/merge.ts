/** Joins the outside scanners' hits in a chunk with the engine's, so that one secret is one hit that lists its finders. */

import type { Span } from '../../domain/spans.js';
import type { OutsideHit, Trace } from '../engine/hit.js';
import { decodeBytes, type Hit } from '../engine/hit.js';
import { type HitGroup, resolveOverlaps } from '../engine/overlaps.js';
import type { Chunk } from '../sources/read/chunker.js';
import { type Setting, settingOf } from './line-context.js';

/** Copies differ from their sources in stray bytes and in one comment, but in no offset. */
const plain = (text: string): string => text.replace(/[\x80-\xff]/g, '?').replaceAll(':', '-');

/** Whether the chunk, which begins `offset` bytes into its source, still holds what the tool saw. */
function isInPlace({ start, text: seen }: Trace, text: string, offset: number): boolean {
  if (start < offset || start >= offset + text.length) return false;
  return plain(seen).startsWith(plain(text.slice(start - offset, start - offset + seen.length)));
}

function toHit(outside: OutsideHit, text: string, offset: number): Hit {
  const { rule, trace, encodings, generic, isLine } = outside;
  const [start, end] = [trace.start - offset, Math.min(trace.end - offset, text.length)];
  const seen = end - start === trace.text.length ? text.slice(start, end) : trace.text;
  const isPlain = rule.kind === 'generic' && !isLine && encodings.length === 0;
  const { facts, syntax }: Setting = isPlain ? settingOf(text, { start, end }, generic) : { facts: [] };
  const match = { start, end, ...syntax };
  return { rule, start, end, value: outside.value ?? decodeBytes(seen), facts, encodings, text, match, outside };
}

/** A hit that is known only by its line belongs to those there whose value it holds, or to the key that it is part of. */
function joinByLine(hit: Hit, groups: HitGroup[]): void {
  const owners = groups.filter(
    ({ hit: other }) =>
      other.start < hit.end &&
      hit.start < other.end &&
      (other.rule.kind === 'private-key' || hit.value.includes(other.value)),
  );
  for (const owner of owners) owner.overlapping.push(hit);
  if (owners.length === 0) groups.push({ hit, overlapping: [] });
}

/** A tool that found a credential found each of its parts. */
function joinByParts(hits: readonly Hit[], groups: readonly HitGroup[], offset: number): void {
  const byStart = new Map(groups.map((group) => [group.hit.start, group]));
  for (const hit of hits) {
    for (const { start, end } of hit.outside?.parts ?? []) {
      const group = byStart.get(start - offset);
      if (group?.hit.end === end - offset) group.overlapping.push(hit);
    }
  }
}

export interface Merged {
  /** In order of position. */
  readonly groups: readonly HitGroup[];
  readonly hidden: readonly Span[];
}

/** Follows one source through its chunks. */
export class HitMerger {
  readonly #outside: readonly OutsideHit[];
  /** Where the next chunk's own range starts in the source. */
  #ownOffset = 0;
  #merged = 0;

  constructor(outside: readonly OutsideHit[]) {
    this.#outside = outside;
  }

  /** Whether every outside hit was met where the tool saw it. */
  get isDone(): boolean {
    return this.#merged === this.#outside.length;
  }

  merge(own: readonly Hit[], { ownStart, ownEnd }: Chunk, text: string): Merged {
    if (this.#outside.length === 0) return { groups: resolveOverlaps(own), hidden: own };
    const offset = this.#ownOffset - ownStart;
    this.#ownOffset += ownEnd - ownStart;
    const hits = this.#outside
      .filter(({ trace }) => isInPlace(trace, text, offset))
      .map((hit) => toHit(hit, text, offset));
    this.#merged += hits.filter(({ start }) => start >= ownStart && start < ownEnd).length;
    const groups = resolveOverlaps([...own, ...hits.filter((hit) => !hit.outside?.isLine)]);
    for (const hit of hits) if (hit.outside?.isLine) joinByLine(hit, groups);
    joinByParts(hits, groups, offset);
    const hidden = this.#outside
      .flatMap((hit) => hit.hidden)
      .map(({ start, end }) => ({ start: start - offset, end: end - offset }));
    return { groups: groups.sort((a, b) => a.hit.start - b.hit.start), hidden: [...own, ...hidden] };
  }
}
