/** The entry of a worker thread: it scans the batches of sources, or the leaves of a container, that it is sent. */
import { parentPort, workerData } from 'node:worker_threads';
import { BatchCollector } from './batch-collector.js';
import type { Batch } from './batch-queue.js';
import type { LeafJob } from './leaf-search.js';

// A failure goes unhandled, and so reaches the main thread as this thread's error.
void BatchCollector.create(workerData).then((scanner) => {
  let last = Promise.resolve();
  parentPort?.on('message', async (message: Batch | { leaves: LeafJob[] }) => {
    if ('leaves' in message) {
      last = last.then(async () => parentPort?.postMessage(await scanner.searchLeaves(message.leaves)));
      return;
    }
    const { start, sources, indexes } = message;
    parentPort?.postMessage({ start, results: await scanner.collect(sources, indexes) });
  });
  parentPort?.postMessage('ready');
});
