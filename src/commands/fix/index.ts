/** Takes secrets out of the commits that no remote has. The plan is built and scanned before the branch moves. */

import { SecretscanError } from '../../domain/errors.js';
import type { FixPlan } from '../../domain/fix.js';
import type { Masked } from '../../domain/masked.js';
import type { Finding, Report } from '../../domain/report.js';
import { runPipeline, type ScanOptions } from '../../pipeline/index.js';
import { gateOf, isGating } from '../../quantify/verdict.js';
import { count, describeLocation, listFirst } from '../../report/wording.js';
import { currentBranch } from '../../system/git/branches.js';
import { fieldText, gitFields } from '../../system/git/run.js';
import { openTarget, type Repository, type Target } from '../../system/git/target.js';
import { findUnpublished } from '../../system/git/unpublished.js';
import { hookOutFolder } from '../hook/scans.js';
import { failingFiles } from '../waive/choice.js';
import { mendBranch, scopeUpTo } from './mend.js';
import { checkClean, switchBranch } from './switch-branch.js';

export interface PreparedFix {
  readonly plan: FixPlan;
  apply(): Promise<void>;
}

const MAX_NAMED = 3;

async function openTop(
  path: string,
): Promise<Target & { readonly repository: Repository & { readonly head: string } }> {
  const top = (await openTarget(path)).repository?.workTree;
  if (top === undefined) throw new SecretscanError('git', `fix needs a git work tree, and ${path} is not in one`);
  const { repository, ...target } = await openTarget(top);
  if (!repository?.head) throw new SecretscanError('git', 'fix rewrites commits, and this branch has none');
  return { ...target, repository: { ...repository, head: repository.head } };
}

/** What blocks or warns, with the other half of each credential. `names` narrow that to some ids and paths. */
function chooseWork(report: Report, names: readonly string[]): { findings: Finding[]; files: string[] } {
  const { findings } = report;
  const gating = findings.filter(isGating).map(({ id }) => id);
  const failing = failingFiles(report);
  const unknown = names.find((name) => !gating.includes(name) && !failing.includes(name));
  if (unknown !== undefined)
    throw new SecretscanError(
      'usage',
      `'${unknown}' is nothing that blocks or warns in the commits that no remote has`,
    );
  const wanted = new Set(names.length > 0 ? names : [...gating, ...failing]);
  return {
    findings: findings.filter(({ id, mergedInto }) => wanted.has(mergedInto ?? id)),
    files: failing.filter((path) => wanted.has(path)),
  };
}

function refusePublished({ findings }: Report): void {
  const places = findings.filter((one) => gateOf(one) === 'BLOCK').flatMap(({ locations }) => locations.slice(0, 1));
  if (places.length === 0) return;
  throw new SecretscanError(
    'git',
    `nothing was changed: the commits that no remote has add no secret, and fix never rewrites a published commit. ` +
      `Published commits hold ${count(places.length, 'secret')} (${listFirst(places.map(describeLocation), MAX_NAMED)}); ` +
      `'secretscan improve' says how to rotate and remove them`,
  );
}

async function otherRefsWith(target: Target, commits: readonly string[]): Promise<string[]> {
  const own = await currentBranch(target);
  const contains = commits.slice(0, 100).map((commit) => `--contains=${commit}`);
  const refs = await gitFields(target, ['for-each-ref', '--format=%(refname)', ...contains], '\n');
  return refs.map(fieldText).filter((ref) => ref !== own);
}

/** Resolves to nothing if there is nothing to fix. */
export async function prepareFix(names: readonly string[], given: ScanOptions): Promise<PreparedFix | undefined> {
  const target = await openTop(given.target ?? '.');
  await checkClean(target);
  const options = { ...given, out: given.out ?? hookOutFolder(target.repository) };
  const branch = await findUnpublished(target, target.repository.head);
  const { report } = await runPipeline({ ...options, scope: scopeUpTo(branch.tip, branch) }, target);
  const { findings, files } = chooseWork(report, names);

  const trees =
    branch.bases.length > 0
      ? await gitFields(target, ['rev-parse', ...branch.bases.map((id) => `${id}^{tree}`)], '\n')
      : [];
  const ofBases = {
    scope: { kind: 'push', objects: trees, except: [] },
    backend: 'offline',
    verify: false,
    onNotice: undefined,
  } as const;
  const published = (await runPipeline({ ...options, ...ofBases }, target)).report;
  if (findings.length + files.length === 0) {
    if (!report.complete)
      throw new SecretscanError('io', `nothing was changed, and the scan is incomplete. ${report.gaps[0]}`);
    refusePublished(published);
    return undefined;
  }

  const { copy, untracked, masker } = await mendBranch({ target, branch, findings, files }, options);
  const shown = (texts: readonly string[]): Masked[] => texts.map((text) => masker.maskName(text));
  const inPublished = new Set(published.findings.map(({ fingerprint }) => fingerprint));
  const plan: FixPlan = {
    before: branch.tip,
    after: copy.tip,
    findings,
    alsoPublished: findings.filter(({ fingerprint }) => inPublished.has(fingerprint)).map(({ id }) => id),
    unpublished: branch.commits.length,
    rewritten: copy.rewritten.length,
    signed: copy.signed,
    edited: shown(copy.edited),
    untracked: shown(untracked),
    otherRefs: shown(await otherRefsWith(target, copy.rewritten)),
    silentRemotes: shown(branch.silentRemotes),
  };
  return { plan, apply: () => switchBranch(target, branch.tip, copy.tip, untracked) };
}
