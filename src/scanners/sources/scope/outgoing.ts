/** Works out what a push would send, from what git tells the hook and from remote-tracking branches. No network. */

import { SecretscanError } from '../../../domain/errors.js';
import type { Scope } from '../../../domain/scope.js';
import type { GitContext } from '../../../system/git/context.js';
import { fieldText, gitFields } from '../../../system/git/run.js';
import type { RefUpdate } from './hook-input.js';

type PushScope = Extract<Scope, { kind: 'push' }>;

const TRACKING = 'refs/remotes/';
const USUAL_DEFAULT_BRANCHES = ['main', 'master'];

interface Tracking {
  /** The id of each of the remote's branches when it was last seen. */
  readonly branches: Map<string, string>;
  readonly defaultBranch: string | undefined;
}

async function gitLines(git: GitContext, args: readonly string[], input?: string): Promise<string[]> {
  return (await gitFields(git, args, '\n', { input, accept: [1] })).map(fieldText);
}

async function readTracking(git: GitContext, remote: string): Promise<Tracking> {
  const prefix = `${TRACKING}${remote}/`;
  const branches = new Map<string, string>();
  let defaultBranch: string | undefined;
  for (const line of await gitLines(git, ['for-each-ref', '--format=%(objectname) %(refname) %(symref)', prefix])) {
    const [id = '', ref = '', pointsTo] = line.split(' ');
    if (pointsTo) defaultBranch = pointsTo.slice(prefix.length);
    else branches.set(ref.slice(prefix.length), id);
  }
  return { branches, defaultBranch };
}

/** Git gives the hook a URL in place of a name when the push named one. */
async function trackingOf(git: GitContext, remote: string): Promise<Tracking> {
  const tracking = await readTracking(git, remote);
  if (tracking.branches.size > 0 || /^[\w-]+$/.test(remote)) return tracking;
  const urls = await gitLines(git, ['config', '--get-regexp', String.raw`^remote\..*\.url$`]);
  const name = urls.map((line) => /^remote\.(\S+)\.url (.*)$/.exec(line)).find((match) => match?.[2] === remote)?.[1];
  return name === undefined ? tracking : readTracking(git, name);
}

/** The object id that each name stands for, or `undefined` where this repository has no such object. */
async function resolve(git: GitContext, names: readonly string[]): Promise<(string | undefined)[]> {
  if (names.length === 0) return [];
  const answers = await gitLines(git, ['cat-file', '--batch-check=%(objectname)'], `${names.join('\n')}\n`);
  return answers.map((answer) => (/^[0-9a-f]+$/.test(answer) ? answer : undefined));
}

/** The remote's word on a ref outranks our memory of it: the branch may have been rewound to drop a secret. */
export async function outgoingScope(
  git: GitContext,
  remote: string,
  updates: readonly RefUpdate[],
): Promise<PushScope> {
  const objects = updates.flatMap(({ local }) => local ?? []);
  if (objects.length === 0) return { kind: 'push', objects, except: [] };
  const { branches, defaultBranch } = await trackingOf(git, remote);
  const tracked = new Set(branches.values());
  const reported = updates.flatMap((update) => update.remote ?? []);
  const unfamiliar = reported.filter((id) => !tracked.has(id));
  const known = new Set([...tracked, ...(await resolve(git, unfamiliar))]);
  for (const { remoteRef, remote: id } of updates) {
    const branch = remoteRef.replace(/^refs\/heads\//, '');
    const isDefault = defaultBranch ? branch === defaultBranch : USUAL_DEFAULT_BRANCHES.includes(branch);
    // A remote that has lost its main branch is another repository under the old name, as after `git remote set-url`.
    if (id === undefined && isDefault && branches.has(branch)) branches.clear();
    else if (id === undefined || known.has(id)) branches.delete(branch);
  }
  const except = new Set([...reported.filter((id) => known.has(id)), ...branches.values()]);
  return { kind: 'push', objects, except: [...except] };
}

/** The remote that a bare `git push` would use. */
async function pushRemote(git: GitContext): Promise<string> {
  const format = '--format=%(if)%(HEAD)%(then)%(push:remotename)%(end)';
  const [configured, remotes] = await Promise.all([
    gitLines(git, ['for-each-ref', format, 'refs/heads/']),
    gitLines(git, ['remote']),
  ]);
  return configured.find((name) => remotes.includes(name)) ?? (remotes.length === 1 ? `${remotes[0]}` : 'origin');
}

/** With no word from git: what `revision` has that neither the remote's branches nor `since` have. */
export async function unpushedScope(
  git: GitContext,
  remote: string | undefined,
  revision: string,
  since?: string,
): Promise<PushScope> {
  const [[tip, base], { branches }] = await Promise.all([
    resolve(git, since ? [revision, since] : [revision]),
    trackingOf(git, remote ?? (await pushRemote(git))),
  ]);
  if (tip === undefined && revision !== 'HEAD') throw new SecretscanError('git', `there is no revision '${revision}'`);
  return {
    kind: 'push',
    objects: tip ? [tip] : [],
    except: [...new Set([...(base ? [base] : []), ...branches.values()])],
  };
}
