/** Shares the sources between this thread and, once a scan proves large, worker threads. */
import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { packageFile } from '../system/package.js';
import { orderByFile, type Source } from './scope/listing.js';
import { type ScanSetup, SourceScanner } from './source-scanner.js';
import type { SourceResult } from './source-search.js';

const MAX_BATCH = 256;
const MIN_BATCHES = 32;
const MAX_WORKERS = 5;
/** Enough that a worker has work while this thread is busy with a batch of its own. */
const BATCHES_IN_FLIGHT = 3;
/** A worker needs about this long to start and warm up, so less work than this is done sooner without one. */
const WORTH_A_WORKER_MS = 300;
const MIN_SAMPLE_MS = 40;
const SURELY_LARGE = 4000;
/** A thread that reads from git keeps a git process about half busy. */
const CORES_WITH_GIT = 1.5;

/** `index` is the source's place in the scope. Results come in no fixed order. */
type Visitor = (source: Source, result: SourceResult, index: number) => void;

interface Batch {
  readonly start: number;
  readonly sources: readonly Source[];
}

class BatchQueue {
  readonly #sources: readonly Source[];
  readonly #order: readonly number[];
  readonly #size: number;
  readonly #visit: Visitor;
  #taken = 0;
  #delivered = 0;

  constructor(sources: readonly Source[], visit: Visitor) {
    this.#sources = sources;
    this.#order = orderByFile(sources);
    this.#size = Math.min(MAX_BATCH, Math.ceil(sources.length / MIN_BATCHES));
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
    const sources = this.#order.slice(start, start + this.#size).map((index) => this.#sources[index] as Source);
    this.#taken += sources.length;
    return sources.length > 0 ? { start, sources } : undefined;
  }

  deliver(start: number, results: readonly SourceResult[]): void {
    this.#delivered += results.length;
    results.forEach((result, offset) => {
      const index = this.#order[start + offset] as number;
      this.#visit(this.#sources[index] as Source, result, index);
    });
  }
}

function feed(worker: Worker, queue: BatchQueue, onDelivery: () => void, onError: (error: unknown) => void): void {
  worker.on('error', onError).on('message', (message: 'ready' | { start: number; results: SourceResult[] }) => {
    try {
      for (let wanted = message === 'ready' ? BATCHES_IN_FLIGHT : 1; wanted > 0; wanted--) {
        const batch = queue.take();
        if (batch) worker.postMessage(batch);
      }
      if (message !== 'ready') queue.deliver(message.start, message.results);
      onDelivery();
    } catch (error) {
      onError(error);
    }
  });
}

function workerCount(sources: readonly Source[]): number {
  const coresPerThread = sources[0]?.kind === 'file' ? 1 : CORES_WITH_GIT;
  return Math.min(MAX_WORKERS, Math.round(availableParallelism() / coresPerThread) - 1);
}

export async function scanAll(sources: readonly Source[], setup: ScanSetup, visit: Visitor): Promise<void> {
  if (sources.length === 0) return;
  const queue = new BatchQueue(sources, visit);
  const scanner = await SourceScanner.create(setup);
  const startedAt = Date.now();
  let workers: Worker[] | undefined;
  let isOver = false;
  const isLarge = (): boolean => {
    const elapsed = Date.now() - startedAt;
    return sources.length >= SURELY_LARGE || (elapsed > MIN_SAMPLE_MS && elapsed * queue.backlog > WORTH_A_WORKER_MS);
  };
  try {
    await new Promise<void>((resolve, reject) => {
      const finishIfDone = (): void => (queue.isDone ? resolve() : undefined);
      const work = async (): Promise<void> => {
        while (!isOver) {
          if (!workers && isLarge()) {
            const threads = process.getBuiltinModule('node:worker_threads');
            const start = (): Worker =>
              new threads.Worker(packageFile('dist/scan-worker.js'), { workerData: setup, execArgv: [] });
            workers = Array.from({ length: workerCount(sources) }, start);
            for (const worker of workers) feed(worker, queue, finishIfDone, reject);
          }
          const batch = queue.take();
          if (!batch) return finishIfDone();
          queue.deliver(batch.start, await scanner.scanBatch(batch.sources));
          // Lets workers' messages and signals in: reading from the disk never waits.
          await new Promise(setImmediate);
        }
      };
      // Two at a time, so that git has the next batch to unpack when it ends one.
      Promise.all([work(), work()]).catch(reject);
    });
  } finally {
    isOver = true;
    scanner.close();
    for (const worker of workers ?? []) void worker.terminate();
  }
}
