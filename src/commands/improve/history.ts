/** What git's history holds of a scan's secrets, whatever the scan's own scope was. */

import { loadRepositoryConfig } from '../../config/repository-config.js';
import { SecretscanError } from '../../domain/errors.js';
import type { Masked } from '../../domain/masked.js';
import type { Finding, Report } from '../../domain/report.js';
import { BUILTIN_SCANNER } from '../../domain/scanner-run.js';
import type { Secret } from '../../domain/secret.js';
import { findSecretsInScope } from '../../pipeline/find-secrets.js';
import type { ScanOptions } from '../../pipeline/index.js';
import type { History } from '../../report/advice/improve-recipes.js';
import { planRewrite } from '../../scanners/lookup/rewrite.js';
import { pathAt } from '../../scanners/sources/place.js';
import type { Target } from '../../system/git/target.js';

/** Resolves to nothing if history cannot be searched. `files` are paths from the top of the repository. */
export async function searchHistory(
  target: Target,
  report: Report,
  findings: readonly Finding[],
  files: readonly Masked[],
  options: ScanOptions,
): Promise<History | undefined> {
  const { repository } = target;
  if (!repository) return undefined;
  // A secret that was found in one folder may have been committed in another.
  const folder = repository.workTree ?? repository.gitFolder;
  const top = { ...target, folder, file: undefined, repository: { ...repository, prefix: '' } };
  try {
    const { customRules } = (await loadRepositoryConfig(top, options)).settings;
    const scanners = [...new Set(findings.flatMap(({ sources }) => sources)).add(BUILTIN_SCANNER)];
    const asked = { scope: { kind: 'history' }, scanners, onProgress: options.onProgress } as const;
    const { found, sources, masker, keyId, gaps } = await findSecretsInScope(
      top,
      { disabledRules: [], customRules },
      asked,
    );
    // Without a key that lasts, each search has its own fingerprints.
    const keyOf = ({ fingerprint, id }: Secret): string => (keyId === report.keyId ? fingerprint : id);
    const idOf = new Map(findings.map((finding) => [keyOf(finding), finding.id]));
    const committed = found.filter(({ secret }) => idOf.has(keyOf(secret)));
    const paths = new Set(sources.flatMap(({ places }) => places.map(pathAt)));
    const everCommitted = files.filter((path) => paths.has(path));
    const { traces, ...rewrite } = await planRewrite(top, committed, everCommitted, masker);
    return {
      ...rewrite,
      gaps,
      secrets: traces.map((trace, index) => {
        const secret = committed[index]?.secret as Secret;
        return { id: idOf.get(keyOf(secret)) as string, locations: secret.locations, ...trace };
      }),
    };
  } catch (error) {
    if (!(error instanceof SecretscanError)) throw error;
    options.onNotice?.(`cannot search history: ${error.message}`);
    return undefined;
  }
}
