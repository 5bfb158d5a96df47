/** `audit`: scans the whole history of many repositories, and reports each secret once. */
import { hostname } from 'node:os';
import { copySettings } from '../../config/added-settings.js';
import type { Audit, Shard } from '../../domain/audit.js';
import type { ReviewOptions } from '../../domain/review.js';
import { BUILTIN_SCANNER, type ScannerOptions } from '../../domain/scanner-run.js';
import { requestedEndpoint } from '../../llm/endpoint.js';
import { combine } from '../../multi-repo/combine.js';
import type { Engine, JobOptions } from '../../multi-repo/job/job.js';
import { LocalPool, type PoolOptions } from '../../multi-repo/local-pool.js';
import { ResultStore } from '../../multi-repo/result-store.js';
import { runJobs } from '../../multi-repo/run-jobs.js';
import { takeShard } from '../../multi-repo/shards.js';
import { listRemotes, type SourceOptions } from '../../multi-repo/sources/index.js';
import { chooseScanners } from '../../scanners/external/choose.js';
import { createFingerprinter, type Fingerprinter } from '../../scanners/mask/fingerprint.js';
import { openAuditFolder } from './out-folder.js';

export interface AuditOptions extends SourceOptions, PoolOptions, ReviewOptions, ScannerOptions {
  readonly out: string;
  readonly strict?: boolean;
  /** The organisation's settings file, which counts as well as each repository's own. */
  readonly settings?: string;
  /** Seconds that fetching or scanning one repository may take. */
  readonly timeout: number;
  readonly shard?: Pick<Shard, 'index' | 'count'>;
  /** The address of Redis or Valkey. Default: the jobs run here. */
  readonly queue?: string;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Nothing depends on what a machine has installed, so that every engine and every night give the same result. */
async function jobOptionsOf(options: AuditOptions): Promise<JobOptions> {
  const { baseUrl, backend = baseUrl ? 'openai' : 'offline', scanners = [BUILTIN_SCANNER], settings } = options;
  const { claudeBin, model, cheapModel, retries, modelTimeout, verify, strict = false } = options;
  const review = { backend, baseUrl, claudeBin, model, cheapModel, retries, modelTimeout };
  if (options.queue === undefined) {
    // Either would otherwise fail once for each repository.
    chooseScanners(scanners);
    if (backend !== 'offline') requestedEndpoint(review);
  }
  const addedSettings = settings === undefined ? undefined : await copySettings(settings);
  return { ...review, scanners: scanners.map((name) => name.toLowerCase()), verify, strict, addedSettings };
}

async function openEngine(options: AuditOptions, out: string, keys: Fingerprinter): Promise<Engine> {
  if (options.queue === undefined) return new LocalPool(options);
  const { QueueEngine } = await import('../../multi-repo/queue/engine.js');
  return QueueEngine.open(options.queue, `${hostname()}:${out}`, keys, options.onNotice);
}

export async function audit(options: AuditOptions): Promise<Audit> {
  const startedAt = new Date();
  const { timeout, onNotice, onProgress } = options;
  const jobOptions = await jobOptionsOf(options);
  const all = await listRemotes(options);
  const { remotes, shard } = options.shard ? takeShard(all, options.shard) : { remotes: all, shard: undefined };
  const folder = openAuditFolder(options.out, onNotice);
  const keys = createFingerprinter(onNotice);
  const { keyId } = keys;
  if (shard && !process.env.SECRETSCAN_KEY)
    onNotice('SECRETSCAN_KEY is not set, so only shards that ran as this user on this machine can be merged');
  const store = new ResultStore(folder.path, keyId);
  const engine = await openEngine(options, folder.path, keys);
  const parts = await runJobs(remotes, { engine, store, options: jobOptions, keyId, timeout, onProgress }).finally(() =>
    engine.close(),
  );
  return folder.write(combine(parts, { startedAt, keyId, shard }));
}
