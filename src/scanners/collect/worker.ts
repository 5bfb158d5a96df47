/** The entry of a worker thread: it scans the batches that it is sent. */
import { parentPort, workerData } from 'node:worker_threads';
import { BatchCollector } from './batch-collector.js';
import type { Batch } from './batch-queue.js';

// A failure goes unhandled, and so reaches the main thread as this thread's error.
void BatchCollector.create(workerData).then((scanner) => {
  parentPort?.on('message', async ({ start, sources, indexes }: Batch) => {
    parentPort?.postMessage({ start, results: await scanner.collect(sources, indexes) });
  });
  parentPort?.postMessage('ready');
});
