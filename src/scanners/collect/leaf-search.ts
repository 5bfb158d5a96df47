/** The search of one leaf of a container, as a file would be searched. */
import type { Detector, RuleSelection } from '../engine/detector.js';
import { Engine } from '../engine/engine.js';
import { BUILTIN_RULES } from '../rules/index.js';
import type { Leaf } from '../sources/containers/container.js';
import type { Place, RawPath } from '../sources/place.js';
import { Chunker } from '../sources/read/chunker.js';
import type { Occurrence } from './occurrences.js';
import { type CollectorTools, SourceCollector, type SourceResult } from './source-collector.js';

/** Plain data, so that it can be sent to a worker. */
export interface LeafJob {
  readonly kind: Leaf['kind'];
  /** What rules and facts go by, for each place of the outermost file. */
  readonly paths: readonly string[];
  /** The whole leaf, or else its first piece. */
  readonly bytes: Uint8Array;
}

export interface LeafResult extends Pick<SourceResult, 'outcome' | 'bytes'> {
  /** Each with the index of its path in the job. */
  readonly found: readonly (readonly [Occurrence, number])[];
}

/** Go, for one, stores its strings with nothing between them. */
function detectorOfStrings({ disabled }: RuleSelection): Detector {
  const rules = BUILTIN_RULES.filter(({ kind }) => kind === 'provider' || kind === 'private-key');
  const engine = new Engine(
    rules.filter(({ id, files }) => !files && !disabled.includes(id)),
    { glued: true },
  );
  return { match: (bytes, path, text) => engine.match(bytes, path, text) };
}

export class LeafSearch {
  readonly #tools: Readonly<Record<Leaf['kind'], CollectorTools>>;

  constructor(tools: CollectorTools, rules: RuleSelection) {
    const ofStrings = { ...tools, detector: detectorOfStrings(rules) };
    this.#tools = { text: tools, strings: ofStrings, leftovers: ofStrings };
  }

  /** `rest` has the pieces after the job's own, if there are any. */
  async search({ kind, paths, bytes }: LeafJob, rest?: AsyncIterable<Buffer>): Promise<LeafResult> {
    const places = paths.map((path): Place => ({ kind: 'file', path: path as RawPath, name: path }));
    const search = new SourceCollector({ kind: 'file', tracked: false, places }, [], this.#tools[kind]);
    const chunker = new Chunker((chunk) => search.add(chunk, chunk.bytes.toString('latin1')));
    // The chunker must be told which piece is the last, so each waits for the next.
    let waiting: Buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    for await (const piece of rest ?? []) {
      if (!chunker.push(waiting, false)) break;
      waiting = piece;
    }
    if (!chunker.isBinary) chunker.push(waiting, true);
    const { outcome, bytes: count, occurrences } = search.finish('read', chunker);
    return { outcome, bytes: count, found: occurrences.map((it) => [it, places.indexOf(it.place)]) };
  }
}
