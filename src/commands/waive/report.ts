/** Finds the report that `waive` acts on, and what in it is meant. */
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { SecretscanError } from '../../domain/errors.js';
import { isOpen } from '../../domain/report.js';
import { FILE_RULE } from '../../domain/waiver.js';
import { withinOf } from '../../pipeline/find-secrets.js';
import { DEFAULT_OUT } from '../../pipeline/index.js';
import { STATE_FILE } from '../../report/state/header.js';
import { readState, type State } from '../../report/state/read.js';
import { openTarget, type Target } from '../../system/git/target.js';
import { hookOutFolder } from '../hook/scans.js';

export type Recorded = State['findings'][number] | State['prior'][number];

export interface Chosen {
  readonly state: State;
  readonly secrets: readonly Recorded[];
  /** Paths that fail `tracked_sensitive_files`. */
  readonly files: readonly string[];
}

const failingFiles = ({ checks }: State): string[] => checks.find(({ id }) => id === FILE_RULE)?.paths ?? [];

/** The latest first. */
async function lastReports(out: string | undefined, target = '.'): Promise<State[]> {
  const { repository } = await openTarget(target);
  const usual = repository ? [join(repository.workTree ?? '.', DEFAULT_OUT), hookOutFolder(repository)] : [];
  const folders = new Set(out === undefined ? [DEFAULT_OUT, ...usual.map((folder) => relative('.', folder))] : [out]);
  const states = [...folders].filter((folder) => existsSync(join(folder, STATE_FILE))).map(readState);
  if (states.length > 0)
    return states.sort((a, b) => Number(a.startedAt < b.startedAt) - Number(a.startedAt > b.startedAt));
  throw new SecretscanError(
    'usage',
    `there is no report in ${[...folders].join(' or ')}; run 'secretscan scan' first, or give its --out`,
  );
}

/** A credential's other half goes with it, or would be raised alone by the next scan. */
function choose(state: State, names: ReadonlySet<string>): Chosen {
  const findings = state.findings.filter(({ id, mergedInto }) => names.has(id) || names.has(mergedInto ?? ''));
  const earlier = state.prior.filter(({ id }) => names.has(id) && !findings.some((finding) => finding.id === id));
  return { state, secrets: [...findings, ...earlier], files: failingFiles(state).filter((path) => names.has(path)) };
}

/** `names` are ids and paths. With none, it is everything that the latest report raised. */
export async function chooseFromReport(names: readonly string[], out?: string, target?: string): Promise<Chosen> {
  const states = await lastReports(out, target);
  const latest = states[0] as State;
  if (names.length === 0) {
    const raised = latest.findings.filter((finding) => isOpen(finding) || finding.status === 'MERGED');
    return { state: latest, secrets: raised, files: failingFiles(latest) };
  }
  const wanted = new Set(names.map((name) => name.replace(/^\.\//, '')));
  const lacking = ({ secrets, files }: Chosen): string[] =>
    [...wanted].filter((name) => !files.includes(name) && !secrets.some(({ id }) => id === name));
  const choices = states.map((state) => choose(state, wanted));
  const best = choices.reduce((a, b) => (lacking(b).length < lacking(a).length ? b : a));
  const [unknown] = lacking(best);
  if (unknown !== undefined) {
    throw new SecretscanError(
      'usage',
      `'${unknown}' is neither a finding's id nor a file that fails ${FILE_RULE} in ${best.state.path}`,
    );
  }
  const rejected = best.secrets.find(({ status }) => status === 'REJECTED');
  if (rejected) throw new SecretscanError('usage', `${rejected.id} was not raised, so it needs no waiver`);
  return best;
}

/** What the report scanned. It may have been made from another folder of the repository, as a hook's is. */
export async function targetOfReport({ scope }: State, given: string | undefined): Promise<Target> {
  const near = await openTarget(given ?? (existsSync(scope.target) ? scope.target : '.'));
  if (withinOf(near) === scope.within || (given !== undefined && !near.repository)) return near;
  const top = near.repository?.workTree;
  return openTarget(top === undefined || scope.within.startsWith('/') ? scope.within : join(top, scope.within));
}
