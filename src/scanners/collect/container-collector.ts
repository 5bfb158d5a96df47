/** The search of a container: each leaf is searched as a file would be. It is loaded when the first container is met. */
import { hasFact } from '../../domain/facts.js';
import { MAX_CANDIDATES } from '../../domain/limits.js';
import { isFile } from '../../domain/paths.js';
import type { Detector, RuleSelection } from '../engine/detector.js';
import { Engine } from '../engine/engine.js';
import { BUILTIN_RULES } from '../rules/index.js';
import { Stop } from '../sources/containers/budget.js';
import type { Leaf, Note } from '../sources/containers/container.js';
import { STREAM_NAME, type WalkSetup, walkSource } from '../sources/containers/open.js';
import { type Place, pathAt, type RawPath } from '../sources/place.js';
import { Chunker } from '../sources/read/chunker.js';
import type { Source } from '../sources/scope/listing.js';
import type { Occurrence } from './occurrences.js';
import { type CollectorTools, SourceCollector, type SourceResult } from './source-collector.js';

/** An occurrence, and which of the source's places it lies in. Its member's final name is known only at the end. */
type Found = readonly (readonly [Occurrence, Place])[];

/** Go, for one, stores its strings with nothing between them. */
function detectorOfStrings({ disabled }: RuleSelection): Detector {
  const rules = BUILTIN_RULES.filter(({ kind }) => kind === 'provider' || kind === 'private-key');
  const engine = new Engine(
    rules.filter(({ id, files }) => !files && !disabled.includes(id)),
    { glued: true },
  );
  return { match: (bytes, path, text) => engine.match(bytes, path, text) };
}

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
  readonly #tools: Readonly<Record<Leaf['kind'], CollectorTools>>;
  #last: Promise<unknown> = Promise.resolve();

  constructor(setup: WalkSetup, tools: CollectorTools, rules: RuleSelection) {
    this.#setup = setup;
    const ofStrings = { ...tools, detector: detectorOfStrings(rules) };
    this.#tools = { text: tools, strings: ofStrings, leftovers: ofStrings };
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
    const scanLeaf = async (leaf: Leaf): Promise<Pick<Note<Found>, 'found' | 'skip'> | undefined> => {
      if (kept > MAX_CANDIDATES) throw new Stop('too-many-matches');
      const outers = new Map<Place, Place>(
        source.places.map((outer) => {
          const path = pathToJudgeBy(source, outer, leaf.path) as RawPath;
          return [{ kind: 'file', path, name: path }, outer];
        }),
      );
      const { outcome, bytes, occurrences } = await this.#scan(leaf, [...outers.keys()]);
      const isWanted = ({ value, facts }: Occurrence): boolean =>
        leaf.kind !== 'leftovers' || (hasFact(facts, 'checksum-valid') && !values.has(value));
      const found = occurrences.filter(isWanted).map((it) => [it, outers.get(it.place) as Place] as const);
      for (const [{ value }] of found) values.add(value);
      kept += found.length;
      counts.bytes += bytes;
      if (leaf.kind !== 'leftovers') counts[outcome === 'binary' ? 'binary' : 'files']++;
      isOpened &&= !(leaf.isWhole && leaf.path === '');
      const isUnread = outcome === 'binary' && leaf.isWhole && source.isTarget;
      const skip = isUnread || outcome === 'too-many-matches' || outcome === 'too-deep' ? outcome : undefined;
      return found.length > 0 || skip ? { found, skip } : undefined;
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

  async #scan({ kind, pieces }: Leaf, places: readonly Place[]): Promise<SourceResult> {
    const search = new SourceCollector({ kind: 'file', tracked: false, places }, [], this.#tools[kind]);
    const chunker = new Chunker((chunk) => search.add(chunk, chunk.bytes.toString('latin1')));
    // The chunker must be told which piece is the last, so each waits for the next.
    let waiting: Buffer | undefined;
    for await (const piece of pieces) {
      if (waiting && !chunker.push(waiting, false)) break;
      waiting = piece;
    }
    if (!chunker.isBinary) chunker.push(waiting ?? Buffer.alloc(0), true);
    return search.finish('read', chunker);
  }
}
