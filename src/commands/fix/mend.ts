/** Builds the mended commits, and scans them to prove that the secrets are gone. */
import { sensitivePaths } from '../../checks/tracked-sensitive-files.js';
import { loadRepositoryConfig } from '../../config/repository-config.js';
import { SecretscanError } from '../../domain/errors.js';
import type { Masker } from '../../domain/masked.js';
import type { Finding } from '../../domain/report.js';
import type { Scope } from '../../domain/scope.js';
import { findSecretsInScope, rulesOf, type Search } from '../../pipeline/find-secrets.js';
import type { ScanOptions } from '../../pipeline/index.js';
import type { FoundSecret } from '../../scanners/index.js';
import { type BranchCopy, copyBranch } from '../../scanners/lookup/fix/branch-copy.js';
import { finderOfValue, subjectOfSecret } from '../../scanners/lookup/waivers/subjects.js';
import { fieldText, gitFields } from '../../system/git/run.js';
import type { Target } from '../../system/git/target.js';
import type { Unpublished } from '../../system/git/unpublished.js';

export interface Work {
  readonly target: Target;
  readonly branch: Unpublished;
  readonly findings: readonly Finding[];
  /** Masked paths that fail `tracked_sensitive_files`. */
  readonly files: readonly string[];
}

export interface Mended {
  readonly copy: BranchCopy;
  /** The files that the copy lacks. */
  readonly untracked: readonly string[];
  readonly masker: Masker;
}

export const scopeUpTo = (tip: string, { bases }: Unpublished): Scope => ({
  kind: 'push',
  objects: [tip],
  except: bases,
});

const refusal = (cause: string): SecretscanError => new SecretscanError('git', `nothing was changed: ${cause}`);

async function checkUnpublished({ target, branch }: Work, paths: readonly string[], masker: Masker): Promise<void> {
  for (const base of branch.bases) {
    const [path] = await gitFields(
      target,
      ['--literal-pathspecs', 'ls-tree', '-z', '--name-only', base, '--', ...paths],
      '\0',
    );
    if (path !== undefined)
      throw refusal(`${masker.maskName(fieldText(path))} cannot be mended, and a published commit has that file`);
  }
}

/** Where the same word is doubted, it is not the secret. */
function checkGone(secrets: readonly FoundSecret[], { found, gaps }: Search, before: Search): void {
  const sameAs = finderOfValue(secrets.map((one) => ({ subject: subjectOfSecret(one) })));
  for (const one of found) {
    const subject = subjectOfSecret(one);
    const [place] = one.secret.locations;
    if (!subject.isDoubted && sameAs({ subject }))
      throw refusal(`the value at ${place?.path}:${place?.line} cannot be replaced`);
  }
  if (gaps.length > before.gaps.length) throw refusal(`the new commits could not be checked. ${gaps[0]}`);
}

export async function mendBranch(work: Work, options: ScanOptions): Promise<Mended> {
  const { target, branch, findings, files } = work;
  const { settings } = await loadRepositoryConfig(target, options);
  const search = (tip: string): Promise<Search> =>
    findSecretsInScope(target, settings, { ...options, onNotice: undefined, scope: scopeUpTo(tip, branch) });
  const before = await search(branch.tip);
  const { masker } = before;
  const ids = new Set(findings.map(({ id }) => id));
  const secrets = before.found.filter(({ secret }) => ids.has(secret.id));
  if (secrets.length < ids.size) throw refusal('a second scan did not find all that the first did; run fix again');
  const request = { git: target, branch, secrets, rules: rulesOf(settings, target) };
  let copy = await copyBranch({ ...request, without: new Set() });
  let after = await search(copy.tip);

  // A key file is refused by its name, and an archive cannot be edited. Such a file leaves whole.
  const stillFailing = after.sensitiveFiles
    .flatMap(sensitivePaths)
    .filter((path) => files.includes(masker.maskName(path)));
  const untracked = [...new Set([...copy.opaque, ...stillFailing])];
  if (untracked.length > 0) {
    await checkUnpublished(work, untracked, masker);
    copy = await copyBranch({ ...request, without: new Set(untracked) });
    after = await search(copy.tip);
  }
  checkGone(secrets, after, before);
  return { copy, untracked, masker };
}
