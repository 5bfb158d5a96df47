/** The copies of repositories that audits keep. They hold secrets in the clear, so only the user can read them. */
import { chmodSync, existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { describeCause, SecretscanError } from '../../domain/errors.js';
import { TimeLimitError } from '../../system/task-process.js';
import { digestOf } from '../digest.js';
import type { Job } from './job.js';
import { parseRefs, type Refs } from './refs.js';
import { runGit } from './remote-git.js';

/** The remote's refs are kept under a prefix, which leaves a name free for its HEAD. */
const PREFIX = 'refs/mirror/';
const HEAD = 'refs/heads/default';
const SHA1_LENGTH = 40;
/** A holder touches its lock at intervals. One that was killed is known by this much silence. */
const STALE_LOCK_MS = 6000;
const LOCK_RETRY_MS = 500;

/** Returns the folder that holds the mirrors. */
export function openCache(cacheDir: string | undefined): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const cache = cacheDir ?? join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'secretscan');
  const folder = join(cache, 'secretscan-mirrors');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
    writeFileSync(join(folder, '.gitignore'), '*\n', { mode: 0o600 });
    return realpathSync.native(folder);
  } catch (error) {
    throw new SecretscanError('io', `cannot use the cache ${cache}: ${describeCause(error)}. Give another --cache-dir`);
  }
}

export async function remoteRefs(cache: string, job: Job): Promise<Refs> {
  return parseRefs(await runGit(cache, ['ls-remote', '--', job.remote.url], job));
}

/** Gives `use` the mirror's folder, which no other audit or worker uses meanwhile. */
export async function withMirror<T>(cache: string, job: Job, use: (mirror: string) => Promise<T>): Promise<T> {
  const mirror = join(cache, digestOf(job.remote.url));
  const retries = { forever: true, maxRetryTime: job.timeout * 1000, factor: 1, minTimeout: LOCK_RETRY_MS };
  let isLost = false;
  const onCompromised = (): void => {
    isLost = true;
  };
  const release = await lock(mirror, { realpath: false, stale: STALE_LOCK_MS, update: 1000, retries, onCompromised });
  try {
    const result = await use(mirror);
    if (isLost) throw new SecretscanError('io', 'another audit took over its mirror during the scan');
    return result;
  } finally {
    if (!isLost) await release();
  }
}

async function fetchInto(mirror: string, job: Job, { headName }: Refs): Promise<void> {
  const refspecs = [`+refs/*:${PREFIX}*`, ...(headName ? [`+${headName}:${HEAD}`] : [])];
  // Without `--update-shallow`, git passes over the refs of a shallow source and still succeeds.
  const flags = ['--prune', '--no-tags', '--update-shallow', '--no-recurse-submodules', '--no-write-fetch-head'];
  await runGit(mirror, ['fetch', ...flags, '--', job.remote.url, ...refspecs], job);
}

async function fetchAnew(mirror: string, job: Job, refs: Refs): Promise<void> {
  rmSync(mirror, { recursive: true, force: true, maxRetries: 5 });
  mkdirSync(mirror, { mode: 0o700 });
  const id = refs.head ?? refs.lines[0]?.split(' ')[0];
  const format = `--object-format=${id && id.length > SHA1_LENGTH ? 'sha256' : 'sha1'}`;
  await runGit(mirror, ['init', '--bare', '--shared=0600', '--initial-branch=default', format], job);
  if (id) await fetchInto(mirror, job, refs);
}

/** Resolves to the refs that it then has, which are newer than `refs` if someone has pushed meanwhile. */
export async function updateMirror(mirror: string, job: Job, refs: Refs): Promise<Refs> {
  // A fetch neither deepens a shallow mirror nor drops a default branch that is gone.
  const isUsable = existsSync(join(mirror, 'objects')) && !existsSync(join(mirror, 'shallow')) && refs.headName;
  if (!isUsable) await fetchAnew(mirror, job, refs);
  else {
    await fetchInto(mirror, job, refs).catch((error) => {
      if (error instanceof TimeLimitError) throw error;
      // The remote has just answered, so the mirror is the likely cause: a killed git leaves its locks behind.
      return fetchAnew(mirror, job, refs);
    });
  }
  const output = await runGit(mirror, ['for-each-ref', '--format=%(objectname)%09%(refname)'], job);
  return parseRefs(output.replace(`\t${HEAD}`, '\tHEAD').replaceAll(`\t${PREFIX}`, '\trefs/'));
}
