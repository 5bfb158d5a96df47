/** Runs jobs on this machine. A queue's worker has a pool too. */
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { isAbsolute } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { describeCause, SecretscanError } from '../domain/errors.js';
import { crop, type Masked } from '../domain/masked.js';
import { ScanMasker } from '../scanners/mask/scan-masker.js';
import { findWebPage } from '../system/git/remote.js';
import { TaskProcess } from '../system/task-process.js';
import type { Engine, Job, Outcome, RepositoryResult } from './job/job.js';
import { openCache, remoteRefs, updateMirror, withMirror } from './job/mirror.js';
import type { ScanTask } from './job/scan-mirror.js';
import { buildId, stampOf } from './job/stamp.js';

export interface PoolOptions {
  /** How many repositories are scanned at once. */
  readonly jobs?: number;
  readonly cacheDir?: string;
}

/** Each takes memory, and shares a large repository among threads anyway. */
const MAX_DEFAULT_JOBS = 2;
/** Others are asked for their refs, or fetched, while one is scanned. */
const JOBS_PER_SCAN = 3;
const MAX_ERROR_LENGTH = 500;

export const maskError = (error: unknown): Masked =>
  crop(new ScanMasker().text(describeCause(error)), MAX_ERROR_LENGTH);

export class LocalPool implements Engine {
  readonly scans: number;
  readonly capacity: number;
  readonly #cache: string;
  readonly #limit: LimitFunction;
  readonly #all: readonly TaskProcess<ScanTask, RepositoryResult>[];
  readonly #idle: TaskProcess<ScanTask, RepositoryResult>[];

  constructor({ jobs = Math.min(MAX_DEFAULT_JOBS, availableParallelism()), cacheDir }: PoolOptions) {
    this.scans = jobs;
    this.capacity = jobs * JOBS_PER_SCAN;
    this.#cache = openCache(cacheDir);
    this.#limit = pLimit(jobs);
    this.#all = Array.from({ length: jobs }, () => new TaskProcess('audit-worker'));
    this.#idle = [...this.#all];
  }

  run(job: Job): Promise<Outcome> {
    return this.attempt(job).catch((error) => ({ error: maskError(error) }));
  }

  /** Rejects if the job fails. The error is not masked. */
  async attempt(job: Job): Promise<Outcome> {
    const { url } = job.remote;
    if (isAbsolute(url) && !existsSync(url)) throw new SecretscanError('usage', 'there is no such folder');
    const refs = await remoteRefs(this.#cache, job);
    if (stampOf(job, refs) === job.stamp) return { unchanged: true };
    return withMirror(this.#cache, job, async (mirror) => {
      const stamp = stampOf(job, await updateMirror(mirror, job, refs));
      // A clone on the disk is shown where its own remote is.
      const web = job.remote.web ?? (isAbsolute(url) ? await findWebPage({ folder: url }).catch(() => {}) : undefined);
      const task = { job: { ...job, remote: { ...job.remote, ...(web && { web }) } }, mirror, stamp, build: buildId() };
      return { result: await this.#limit(() => this.#scan(task)) };
    });
  }

  close(): void {
    for (const scanner of this.#all) scanner.close();
  }

  async #scan(task: ScanTask): Promise<RepositoryResult> {
    const scanner = this.#idle.pop() as TaskProcess<ScanTask, RepositoryResult>;
    try {
      return await scanner.run(task, task.job.timeout);
    } finally {
      this.#idle.push(scanner);
    }
  }
}
