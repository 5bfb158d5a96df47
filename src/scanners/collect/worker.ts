/** The entry of a worker thread: it scans the batches that it is sent. */
import { parentPort, workerData } from 'node:worker_threads';
import { BatchCollector } from './batch-collector.js';
import type { Batch } from './batch-queue.js';

const scanner = await BatchCollector.create(workerData);

parentPort?.on('message', async ({ start, sources }: Batch) => {
  parentPort?.postMessage({ start, results: await scanner.collect(sources) });
});
parentPort?.postMessage('ready');
