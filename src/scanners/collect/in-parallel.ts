/** Shares the sources between this thread and, once a scan proves large, worker threads. */
import { availableParallelism } from 'node:os';
import type { ResourceLimits, Worker } from 'node:worker_threads';
import { tuneCompilerForLongScan } from '../../system/compiler.js';
import { packageFile } from '../../system/package.js';
import type { Source } from '../sources/scope/listing.js';
import { BatchCollector, type CollectorSetup } from './batch-collector.js';
import { BatchQueue, type Visitor } from './batch-queue.js';
import type { SourceResult } from './source-collector.js';

const MAX_WORKERS = 5;
/** The thread that unpacks a container holds much memory already, so its helper may keep little garbage. */
const HELPER_LIMITS = { maxYoungGenerationSizeMb: 6 };
const MIN_SOURCES_OF_LONG_SCAN = 500;
/** Enough that a worker has work while this thread is busy with a batch of its own. */
const BATCHES_IN_FLIGHT = 3;
const MIN_SAMPLE_MS = 40;
/** A worker needs about this long to start and warm up, so less work than this is done sooner without one. */
const WORTH_A_WORKER = { ms: 300, sources: 4000 };
/** A thread that reads from git keeps a git process about half busy. Only in a long scan is that core worth sharing. */
const CORES_WITH_GIT = 1.5;
const WORTH_EVERY_CORE = { ms: 3000, sources: 30_000 };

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

function workersWanted(sources: readonly Source[], elapsedMs: number, backlog: number): number {
  const leftMs = elapsedMs > MIN_SAMPLE_MS ? elapsedMs * backlog : 0;
  if (sources.length < WORTH_A_WORKER.sources && leftMs < WORTH_A_WORKER.ms) return 0;
  // A thread is slow until it has warmed up, so an early estimate would call every scan long.
  const isLong = sources.length >= WORTH_EVERY_CORE.sources || Math.min(elapsedMs, leftMs) > WORTH_EVERY_CORE.ms;
  const coresPerThread = sources[0]?.kind === 'file' || isLong ? 1 : CORES_WITH_GIT;
  return Math.min(MAX_WORKERS, Math.round(availableParallelism() / coresPerThread) - 1);
}

function startWorker(workerData: CollectorSetup, resourceLimits: ResourceLimits = {}): Worker {
  const threads = process.getBuiltinModule('node:worker_threads');
  return new threads.Worker(packageFile('dist/scan-worker.cjs'), { workerData, resourceLimits, execArgv: [] });
}

export async function collectInParallel(
  sources: readonly Source[],
  setup: CollectorSetup,
  visit: Visitor,
): Promise<void> {
  if (sources.length === 0) return;
  if (sources.length >= MIN_SOURCES_OF_LONG_SCAN) tuneCompilerForLongScan();
  const queue = new BatchQueue(sources, visit);
  const workers: Worker[] = [];
  let helper: Worker | undefined;
  const scanner = await BatchCollector.create(setup, () => {
    const hasSpareCore = workers.length + 1 < availableParallelism();
    if (hasSpareCore && !isOver) helper = startWorker(setup, HELPER_LIMITS);
    return helper;
  });
  const startedAt = Date.now();
  let isOver = false;
  try {
    await new Promise<void>((resolve, reject) => {
      const finishIfDone = (): void => (queue.isDone ? resolve() : undefined);
      const work = async (): Promise<void> => {
        while (!isOver) {
          while (workers.length < workersWanted(sources, Date.now() - startedAt, queue.backlog)) {
            const worker = startWorker(setup);
            workers.push(worker);
            feed(worker, queue, finishIfDone, reject);
          }
          const batch = queue.take();
          if (!batch) return finishIfDone();
          queue.deliver(batch.start, await scanner.collect(batch.sources, batch.indexes));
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
    for (const worker of [...workers, helper]) void worker?.terminate();
  }
}
