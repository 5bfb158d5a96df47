/** Hands out the sources in batches, each file's versions together, and passes on the results. */
import { orderByFile, type Source } from '../sources/scope/listing.js';
import type { SourceResult } from './source-collector.js';

/** `index` is the source's place in the scope. Results come in no fixed order. */
export type Visitor = (source: Source, result: SourceResult, index: number) => void;

export interface Batch {
  readonly start: number;
  readonly sources: readonly Source[];
  /** Their places in the scope. */
  readonly indexes: readonly number[];
}

const MIN_BATCH = 16;
const MAX_BATCH = 256;
/** Batches shrink towards the end, so that no thread is left waiting long for another. */
const SHARE_OF_REST = 1 / 32;

export class BatchQueue {
  readonly #sources: readonly Source[];
  readonly #order: readonly number[];
  readonly #minSize: number;
  readonly #visit: Visitor;
  #taken = 0;
  #delivered = 0;

  constructor(sources: readonly Source[], visit: Visitor) {
    this.#sources = sources;
    this.#order = orderByFile(sources);
    this.#minSize = Math.min(MIN_BATCH, Math.ceil(sources.length * SHARE_OF_REST));
    this.#visit = visit;
  }

  get isDone(): boolean {
    return this.#delivered === this.#sources.length;
  }

  /** How many sources are left for each that was taken. */
  get backlog(): number {
    return (this.#sources.length - this.#taken) / Math.max(1, this.#taken);
  }

  take(): Batch | undefined {
    const start = this.#taken;
    const share = Math.ceil((this.#sources.length - start) * SHARE_OF_REST);
    const size = Math.max(this.#minSize, Math.min(MAX_BATCH, share));
    const indexes = this.#order.slice(start, start + size);
    const sources = indexes.map((index) => this.#sources[index] as Source);
    this.#taken += sources.length;
    return sources.length > 0 ? { start, sources, indexes } : undefined;
  }

  deliver(start: number, results: readonly SourceResult[]): void {
    this.#delivered += results.length;
    for (const [offset, result] of results.entries()) {
      const index = this.#order[start + offset] as number;
      this.#visit(this.#sources[index] as Source, result, index);
    }
  }
}
