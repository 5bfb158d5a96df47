/** The scans that git's hooks run: over what a push would send, and over what a commit would hold. */

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SecretscanError } from '../../domain/errors.js';
import type { Report } from '../../domain/report.js';
import type { Scope } from '../../domain/scope.js';
import type { ScanOptions } from '../../pipeline/index.js';
import { parseHookInput } from '../../scanners/sources/scope/hook-input.js';
import { outgoingScope, unpushedScope } from '../../scanners/sources/scope/outgoing.js';
import type { GitContext } from '../../system/git/context.js';
import { openTarget, type Repository, type Target } from '../../system/git/target.js';
import { scanAndWriteReports } from '../scan.js';
import { type CommitScope, scopeOfCommit } from './commit-scope.js';

export interface PrePushOptions extends Omit<ScanOptions, 'scope'> {
  /** A name or a URL. Default: the remote that `git push` would use. */
  readonly remote?: string;
  /** What git wrote to the hook. Without it, the current branch is compared with the remote's branches. */
  readonly input?: string;
}

export interface HookScan {
  readonly report: Report;
  readonly out: string;
}

/** Under the git folder, a hook's reports never show in the work tree. Each worktree has its own. */
export function hookOutFolder({ gitFolder }: Repository): string {
  return join(gitFolder, 'secretscan');
}

async function scopeOfPush(git: GitContext, { remote, input }: PrePushOptions): Promise<{ scope: Scope }> {
  if (input !== undefined) return { scope: await outgoingScope(git, remote ?? 'origin', parseHookInput(input)) };
  // The pre-commit framework reads git's input itself. It sets no FROM or TO when the push includes the root commit.
  const { PRE_COMMIT_FROM_REF, PRE_COMMIT_TO_REF, PRE_COMMIT_LOCAL_BRANCH, PRE_COMMIT_REMOTE_NAME } = process.env;
  const revision = PRE_COMMIT_TO_REF || PRE_COMMIT_LOCAL_BRANCH || 'HEAD';
  return { scope: await unpushedScope(git, remote ?? PRE_COMMIT_REMOTE_NAME, revision, PRE_COMMIT_FROM_REF) };
}

async function scanForHook(
  hook: string,
  options: ScanOptions,
  choose: (target: Target) => CommitScope | Promise<CommitScope>,
): Promise<HookScan> {
  const target = await openTarget(options.target ?? '.');
  if (!target.repository) {
    throw new SecretscanError('git', `${hook} needs git history, but ${target.folder} is not a git repository`);
  }
  const out = options.out ?? hookOutFolder(target.repository);
  return { report: await scanAndWriteReports({ ...options, out, ...(await choose(target)) }, target), out };
}

export function prePush(options: PrePushOptions): Promise<HookScan> {
  const { target = '.' } = options;
  // Which repository `GIT_DIR` leads to is known only once the target is open.
  if (process.env.GIT_DIR) return scanForHook('pre-push', options, (opened) => scopeOfPush(opened, options));
  // Git is asked about the push and the target at once, since starting it is most of a clean push's time.
  const scope = scopeOfPush({ folder: existsSync(join(target, './')) ? target : dirname(target) }, options);
  // If both fail, the target's error says more.
  scope.catch(() => {});
  return scanForHook('pre-push', options, () => scope);
}

export function preCommit(options: Omit<ScanOptions, 'scope'>, files: readonly string[] = []): Promise<HookScan> {
  return scanForHook('pre-commit', options, (target) => scopeOfCommit(target, files));
}
