/** Takes jobs from the queue until the process is ended. */
import { SecretscanError } from '../../domain/errors.js';
import { createFingerprinter } from '../../scanners/mask/fingerprint.js';
import type { Job, Outcome } from '../job/job.js';
import { LocalPool, maskError, type PoolOptions } from '../local-pool.js';
import { connect, QUEUE_NAME } from './connect.js';
import { createSealer } from './sealed.js';

export interface WorkerOptions extends PoolOptions {
  readonly queue: string;
  readonly onNotice: (notice: string) => void;
}

/** Scans run in other processes, so this one renews its locks on time and they can be short. */
const RECOVERY = { lockDuration: 10_000, stalledInterval: 5000, maxStalledCount: 3 };
const OTHER_KEY = 'a worker has another key than the audit; give both the same SECRETSCAN_KEY';

/** A server may answer the next time, but a broken settings file or a limit stays as it is. */
const isLasting = (error: unknown): boolean =>
  error instanceof SecretscanError && ['config', 'usage', 'limit'].includes(error.kind);

export async function runWorker(options: WorkerOptions): Promise<void> {
  const { onNotice } = options;
  const pool = new LocalPool(options);
  const keys = createFingerprinter(onNotice);
  const [jobs, outcomes] = [createSealer<Job>(keys, 'job'), createSealer<Outcome>(keys, 'outcome')];
  const { bullmq, connection } = await connect(options.queue, onNotice);

  const perform = async ({ data }: { readonly data: string }): Promise<string> => {
    const job = jobs.open(data);
    if (!job) {
      onNotice(OTHER_KEY);
      throw new bullmq.UnrecoverableError(OTHER_KEY);
    }
    onNotice(`${job.remote.name}: started`);
    try {
      const outcome = await pool.attempt(job);
      onNotice(`${job.remote.name}: ${'result' in outcome ? outcome.result.repository.verdict : 'unchanged'}`);
      return outcomes.seal(outcome);
    } catch (error) {
      const message = maskError(error);
      onNotice(`${job.remote.name}: ${message}`);
      throw isLasting(error) ? new bullmq.UnrecoverableError(message) : new Error(message);
    }
  };
  const worker = new bullmq.Worker(QUEUE_NAME, perform, {
    ...RECOVERY,
    connection,
    concurrency: pool.scans,
    autorun: false,
  });
  worker.on('error', (error) => {
    if (connection.status === 'ready') onNotice(`the queue says: ${maskError(error)}`);
  });
  await worker.waitUntilReady();
  onNotice('waiting for jobs');
  await worker.run();
}
