/** Gives an engine one job for each repository, and turns each outcome into that repository's part of the audit. */
import pLimit from 'p-limit';
import type { Masked } from '../domain/masked.js';
import { BUILTIN_SCANNER } from '../domain/scanner-run.js';
import { dayOf } from '../domain/waiver.js';
import type { AuditPart } from './combine.js';
import type { Engine, Job, RepositoryResult } from './job/job.js';
import type { ResultStore } from './result-store.js';
import type { NamedRemote } from './sources/index.js';

export interface Run extends Pick<Job, 'options' | 'keyId' | 'timeout'> {
  readonly engine: Engine;
  readonly store: ResultStore;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

const PROGRESS_MS = 250;

/** A gap may close by itself, and an outside scanner or a provider may answer differently today. */
function stillHolds({ repository, holdsUntil }: RepositoryResult, { scanners = [] }: Job['options']): boolean {
  const isExpired = holdsUntil !== undefined && holdsUntil < dayOf(new Date());
  return repository.complete && !isExpired && scanners.every((name) => name === BUILTIN_SCANNER);
}

/** What was found in it earlier stays listed: a repository that cannot be reached has not been fixed. */
function failedPart(name: Masked, error: Masked, earlier: RepositoryResult | undefined): AuditPart {
  const verdict = earlier?.repository.verdict === 'BLOCK' ? 'BLOCK' : 'WARN';
  return {
    repositories: [{ name, head: null, ...earlier?.repository, verdict, complete: false, gaps: [], error }],
    findings: earlier?.findings ?? [],
  };
}

async function runJob(remote: NamedRemote, { engine, store, options, keyId, timeout }: Run): Promise<AuditPart> {
  const earlier = store.read(remote.name);
  const stamp = earlier && stillHolds(earlier, options) ? earlier.stamp : undefined;
  const outcome = await engine.run({ remote, options, keyId, timeout, isRepeat: earlier !== undefined, stamp });
  if ('error' in outcome) return failedPart(remote.name, outcome.error, earlier);
  if ('result' in outcome) {
    store.write(outcome.result);
    return { repositories: [outcome.result.repository], findings: outcome.result.findings };
  }
  const { repository, findings } = earlier as RepositoryResult;
  return { repositories: [{ ...repository, unchanged: true }], findings };
}

export async function runJobs(remotes: readonly NamedRemote[], run: Run): Promise<AuditPart[]> {
  const limit = pLimit(run.engine.capacity);
  let done = 0;
  const showProgress = (): void => run.onProgress?.(done, remotes.length);
  // The first repository may take minutes.
  const timer = setInterval(showProgress, PROGRESS_MS);
  try {
    return await limit.map(remotes, async (remote) => {
      const part = await runJob(remote, run);
      done++;
      return part;
    });
  } finally {
    clearInterval(timer);
    showProgress();
    limit.clearQueue();
  }
}
