/** The search of a container: each leaf is searched as a file would be. It is loaded when the first container is met. */
import { hasFact } from '../../domain/facts.js';
import { MAX_CANDIDATES } from '../../domain/limits.js';
import { isFile } from '../../domain/paths.js';
import { Stop } from '../sources/containers/budget.js';
import { Bytes, PIECE_BYTES } from '../sources/containers/bytes.js';
import type { Leaf, Note } from '../sources/containers/container.js';
import { STREAM_NAME, type WalkSetup, walkSource } from '../sources/containers/open.js';
import type { LeafOutcome, LeafScanner } from '../sources/containers/walk.js';
import { type Place, pathAt, type RawPath } from '../sources/place.js';
import type { Source } from '../sources/scope/listing.js';
import { LayerMemory } from './layer-memory.js';
import { LeafHelper, type StartHelper } from './leaf-helper.js';
import type { LeafResult, LeafSearch } from './leaf-search.js';
import type { Occurrence } from './occurrences.js';
import type { SourceResult } from './source-collector.js';

/** An occurrence, and which of the source's places it lies in. Its member's final name is known only at the end. */
type Found = readonly (readonly [Occurrence, Place])[];

/** The name of a file that is the target says no more of its members than the name of a target folder does. */
function pathToJudgeBy({ isTarget }: Source, outer: Place, inner: string): string {
  const path = pathAt(outer);
  if (inner === '') return outer.kind === 'stdin' ? STREAM_NAME : path;
  return isTarget || !isFile(path) ? inner : `${path}/${inner}`;
}

function placeIn(outer: Place, { trail, layer }: Note): Place {
  const inside = (container: Place, path: string): Place => ({ kind: 'member', container, path: path as RawPath });
  const place = trail.reduce(inside, outer);
  return layer && place.kind === 'member' ? { ...place, layer } : place;
}

/** Only its folder vouches for a runtime's file, so a token or a key in it still counts. */
function withoutStock(note: Note<Found>): Note<Found>[] {
  if (note.inventory || note.origin === 'stock') return [];
  if (note.origin !== 'runtime') return [note];
  const found = note.found?.filter(([{ rule }]) => rule.kind === 'provider' || rule.kind === 'private-key');
  return found?.length || note.skip ? [{ ...note, found }] : [];
}

export class ContainerCollector {
  readonly #setup: WalkSetup;
  readonly #leaves: LeafSearch;
  readonly #helper: LeafHelper | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(setup: WalkSetup, leaves: LeafSearch, startHelper?: StartHelper) {
    this.#setup = setup;
    this.#leaves = leaves;
    this.#helper = startHelper && new LeafHelper(startHelper);
  }

  /** One at a time, so that a batch of containers needs no more memory than its largest. */
  collect(source: Source): Promise<SourceResult> {
    const result = this.#last.then(() => this.#collect(source));
    this.#last = result;
    return result;
  }

  async #collect(source: Source): Promise<SourceResult> {
    const counts = { files: 0, binary: 0, bytes: 0 };
    const values = new Set<string>();
    let kept = 0;
    let isOpened = true;
    const memory = new LayerMemory();
    const tally = (leaf: Leaf, { outcome, bytes, found: all }: LeafResult): LeafOutcome<Found> => {
      const isWanted = ({ value, facts }: Occurrence): boolean =>
        leaf.kind !== 'leftovers' || (hasFact(facts, 'checksum-valid') && !values.has(value));
      const found = all
        .filter(([it]) => isWanted(it))
        .map(([it, index]) => [it, source.places[index] as Place] as const);
      for (const [{ value }] of found) values.add(value);
      kept += found.length;
      counts.bytes += bytes;
      if (leaf.kind !== 'leftovers') counts[outcome === 'binary' ? 'binary' : 'files']++;
      isOpened &&= !(leaf.isWhole && leaf.path === '');
      const isUnread = outcome === 'binary' && leaf.isWhole && source.isTarget;
      const skip = isUnread || outcome === 'too-many-matches' || outcome === 'too-deep' ? outcome : undefined;
      return found.length > 0 || skip ? { found, skip } : undefined;
    };
    let allTallied: Promise<unknown> | undefined;
    const scanLeaf: LeafScanner<Found> = async (leaf) => {
      if (kept > MAX_CANDIDATES) throw new Stop('too-many-matches');
      // Whether a leftover counts depends on the values of all leaves before it.
      if (leaf.kind === 'leftovers') await allTallied;
      const { result, isLater } = await this.#begin(source, leaf, memory);
      const outcome = result.then((it) => tally(leaf, it));
      if (!isLater) return outcome;
      allTallied = Promise.allSettled([allTallied, outcome]).then(() => {});
      return { later: outcome };
    };
    const all = await walkSource(source, this.#setup, scanLeaf);
    const notes = all.flatMap(withoutStock);
    const { bytes, ...leaves } = counts;
    const occurrences = notes.flatMap((note) =>
      (note.found ?? []).map(([occurrence, outer]) => ({ ...occurrence, place: placeIn(outer, note) })),
    );
    const result = { outcome: 'read', bytes, repeats: 0, occurrences } as const;
    // Standard input may be plain text.
    if (!isOpened) return { ...result, outcome: notes.findLast(({ skip }) => skip)?.skip ?? 'read' };
    return {
      ...result,
      members: {
        ...leaves,
        stock: all.filter(({ inventory }) => !inventory).length - notes.length,
        skipped: notes.flatMap(({ trail, skip, isOwn }) =>
          skip ? [{ member: trail.join('!') || undefined, reason: skip, isOwn }] : [],
        ),
      },
    };
  }

  /** A small leaf may be known already, or go to another thread. The walk then goes on without its result. */
  async #begin(
    source: Source,
    { kind, path, pieces }: Leaf,
    memory: LayerMemory,
  ): Promise<{ result: Promise<LeafResult>; isLater?: boolean }> {
    const content = new Bytes(pieces);
    const whole = await content.peekAll(PIECE_BYTES);
    const bytes = (await content.next()) ?? Buffer.alloc(0);
    const job = { kind, paths: source.places.map((outer) => pathToJudgeBy(source, outer, path)), bytes };
    if (kind === 'leftovers' || !whole || content.failure) return { result: this.#leaves.search(job, content) };
    const key = memory.keyOf(job);
    const later = memory.get(key) ?? (await this.#helper?.offer(job))?.later;
    const result = later ?? this.#leaves.search(job);
    memory.set(key, result);
    return { result, isLater: later !== undefined };
  }
}
