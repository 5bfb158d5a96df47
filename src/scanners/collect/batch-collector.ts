/** Reads and scans sources. The main thread and each worker have one. */

import { BUILTIN_SCANNER } from '../../domain/scanner-run.js';
import type { GitContext } from '../../system/git/context.js';
import { createDetector, type Detector, type RuleSelection } from '../engine/detector.js';
import type { OutsideHit } from '../engine/hit.js';
import { LastFile } from '../engine/versions/last-file.js';
import { type OutsideHits, sourceKey } from '../external/outside-hit.js';
import { formatOf } from '../sources/containers/format.js';
import type { BlobPlace } from '../sources/place.js';
import { Chunker } from '../sources/read/chunker.js';
import { SourceReader } from '../sources/read/source-reader.js';
import { type GitSource, placeOf, type Source, sourceAt } from '../sources/scope/listing.js';
import type { ContainerCollector } from './container-collector.js';
import type { StartHelper } from './leaf-helper.js';
import type { LeafJob, LeafResult, LeafSearch } from './leaf-search.js';
import type { Occurrence, SettingsJudge } from './occurrences.js';
import { Contenders } from './primaries.js';
import { type CollectorTools, SourceCollector, type SourceResult } from './source-collector.js';

/** Plain data, so that it can be sent to a worker. */
export interface CollectorSetup {
  readonly git: GitContext;
  readonly rules: RuleSelection;
  readonly outside?: OutsideHits | undefined;
  /** Report only what an outside scanner found. */
  readonly onlyOutside?: boolean;
  readonly isHistory?: boolean;
  /** Whether to look inside archives, documents and the like. Default: true. */
  readonly containers?: boolean | undefined;
}

function creditOnlyOutside(occurrence: Occurrence): Occurrence[] {
  const scanners = occurrence.scanners.filter((name) => name !== BUILTIN_SCANNER);
  return scanners.length > 0 ? [{ ...occurrence, scanners }] : [];
}

export class BatchCollector {
  readonly #setup: CollectorSetup;
  readonly #reader: SourceReader;
  readonly #tools: CollectorTools;
  readonly #contenders = new Contenders();
  readonly #opensContainers: boolean;
  readonly #startHelper: StartHelper | undefined;
  #leaves: Promise<LeafSearch> | undefined;
  #containers: Promise<ContainerCollector> | undefined;

  private constructor(
    setup: CollectorSetup,
    detector: Detector,
    judge: SettingsJudge | undefined,
    startHelper?: StartHelper,
  ) {
    this.#startHelper = startHelper;
    this.#setup = setup;
    this.#opensContainers = setup.containers !== false && !setup.onlyOutside;
    this.#reader = new SourceReader(setup.git);
    this.#tools = { detector, judge, lastFile: new LastFile(), isHistory: setup.isHistory ?? false };
  }

  /** Without `startHelper`, each container is searched on this thread alone. */
  static async create(setup: CollectorSetup, startHelper?: StartHelper): Promise<BatchCollector> {
    const { rules } = setup;
    const needsJudge = rules.allowlists?.length || rules.custom?.length;
    const judge = needsJudge ? (await import('./allowlists.js')).createSettingsJudge(rules) : undefined;
    return new BatchCollector(setup, await createDetector(rules), judge, startHelper);
  }

  /**
   * All are requested at once, so that git unpacks the next while we scan the last. `indexes` are their places in the
   * scope, and default to those in `sources`.
   */
  collect(sources: readonly Source[], indexes?: readonly number[]): Promise<SourceResult[]> {
    return Promise.all(sources.map((source, at) => this.#scanChange(source, indexes?.[at] ?? at)));
  }

  /** For a container that another thread unpacks. */
  async searchLeaves(jobs: readonly LeafJob[]): Promise<LeafResult[]> {
    const leaves = await this.#leafSearch();
    return Promise.all(jobs.map((job) => leaves.search(job)));
  }

  close(): void {
    this.#reader.close();
  }

  async #scanChange(source: Source, index: number): Promise<SourceResult> {
    const { outside, onlyOutside } = this.#setup;
    const outsideHits = outside?.get(sourceKey(source)) ?? [];
    const hasBases = source.kind === 'blob' && source.bases?.length;
    // An occurrence that may yet be dropped must keep no other from leading.
    const mayLead = onlyOutside || hasBases ? undefined : (it: Occurrence) => this.#contenders.admit(it, index);
    // Even when the engine is not asked for, it reads what a tool reported on: for spans, facts and masking.
    const result = await this.#scan(source, outsideHits, !onlyOutside || outsideHits.length > 0, mayLead);
    const found = onlyOutside ? result.occurrences.flatMap(creditOnlyOutside) : result.occurrences;
    if (hasBases && found.length > 0) return { ...result, occurrences: await this.#introduced(found, source) };
    return onlyOutside ? { ...result, occurrences: found } : result;
  }

  /** Those that no earlier version of the file holds. */
  async #introduced(found: readonly Occurrence[], source: GitSource): Promise<Occurrence[]> {
    const newTexts = new Set(found.flatMap(({ outside }) => outside?.texts ?? []));
    const strikeOld = (text: string): void => {
      for (const wanted of newTexts) if (text.includes(wanted)) newTexts.delete(wanted);
    };
    const earlier = await Promise.all(
      (source.bases ?? []).map((oid) =>
        this.#scan(sourceAt({ ...(placeOf(source) as BlobPlace), oid }), [], true, () => false, strikeOld),
      ),
    );
    const old = earlier.flatMap(({ occurrences }) => occurrences);
    const oldValues = new Set(old.filter(({ allowlisted }) => !allowlisted).map(({ value }) => value));
    return found.filter(
      ({ value, outside }) =>
        outside?.texts.some((text) => newTexts.has(text)) || (!outside?.leads && !oldValues.has(value)),
    );
  }

  async #scan(
    source: Source,
    outsideHits: readonly OutsideHit[],
    useEngine: boolean,
    mayLead: ((occurrence: Occurrence) => boolean) | undefined,
    visit?: (text: string) => void,
  ): Promise<SourceResult> {
    if (source.kind === 'stream' || (source.kind === 'file' && source.parts)) return this.#withMembers(source);
    const search = new SourceCollector(source, outsideHits, this.#tools);
    let isContainer: boolean | undefined;
    const chunker = new Chunker((chunk) => {
      if (!useEngine) return true;
      const text = chunk.bytes.toString('latin1');
      visit?.(text);
      return search.add(chunk, text, isContainer ? undefined : mayLead);
    });
    const outcome = await this.#reader.read(placeOf(source), (piece, isLast) => {
      isContainer ??= this.#opensContainers && source.kind !== 'message' && formatOf(piece) !== undefined;
      return chunker.push(piece, isLast);
    });
    const result = search.finish(outcome, chunker);
    return isContainer ? this.#withMembers(source, result) : result;
  }

  #leafSearch(): Promise<LeafSearch> {
    this.#leaves ??= import('./leaf-search.js').then(
      ({ LeafSearch }) => new LeafSearch(this.#tools, this.#setup.rules),
    );
    return this.#leaves;
  }

  /** A container may read as text too, as some PDFs do. What only that reading found is kept. */
  async #withMembers(source: Source, asText?: SourceResult): Promise<SourceResult> {
    const setup = { git: this.#setup.git, reader: this.#reader, opensContainers: this.#opensContainers };
    this.#containers ??= import('./container-collector.js').then(
      async ({ ContainerCollector }) => new ContainerCollector(setup, await this.#leafSearch(), this.#startHelper),
    );
    const result = await (await this.#containers).collect(source);
    const values = new Set(result.occurrences.map(({ value }) => value));
    const others = asText?.occurrences.filter(({ value, outside }) => outside || !values.has(value)) ?? [];
    return { ...result, occurrences: [...result.occurrences, ...others] };
  }
}
