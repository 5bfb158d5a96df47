/** Collects the candidates in one scope, heeding the repository's settings, and masks them. */

import { findSensitiveFiles, sensitivePaths } from '../checks/tracked-sensitive-files.js';
import type { ScanExtent } from '../domain/report.js';
import type { ScannerOptions } from '../domain/scanner-run.js';
import type { Scope } from '../domain/scope.js';
import type { Settings } from '../domain/settings.js';
import type { RuleSelection } from '../scanners/engine/detector.js';
import { collectCandidates, type MaskedScan, maskCandidates, type ScanRequest } from '../scanners/index.js';
import type { Source } from '../scanners/sources/scope/listing.js';
import { hasIgnoredPart, pathOfPart } from '../system/git/several-targets.js';
import type { Target } from '../system/git/target.js';
import { releaseSignals } from '../system/shutdown.js';

export interface SearchOptions extends ScannerOptions {
  /** Default: the tree. */
  readonly scope?: Scope;
  readonly includeIgnored?: boolean;
  readonly strict?: boolean;
  /** Whether to look inside archives, documents and the like. Default: true, unless the settings say otherwise. */
  readonly containers?: boolean;
  readonly memory?: ScanRequest['memory'];
  readonly onNotice?: (notice: string) => void;
  /** Is told how many files and messages there are, before the first is read. */
  readonly onListed?: (total: number) => void;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface Search extends MaskedScan {
  readonly extent: ScanExtent;
  /** Those that fail `tracked_sensitive_files` unless they are waived. */
  readonly sensitiveFiles: readonly Source[];
  /** How many paths the settings left out. */
  readonly excludedFiles: number;
  readonly opensContainers: boolean;
}

export function withinOf({ repository, folder, file }: Target): string {
  return (repository?.prefix ?? `${folder.replace(/\/$/, '')}/`) + (file ?? '');
}

export function rulesOf({ disabledRules, customRules, allowlists }: Settings, { repository }: Target): RuleSelection {
  return { disabled: disabledRules, custom: customRules, allowlists, prefix: repository?.prefix };
}

export async function findSecretsInScope(
  target: Target,
  settings: Settings,
  options: SearchOptions & { readonly onlyPaths?: ReadonlySet<string> | undefined },
  isOutput?: ScanRequest['isOutput'],
): Promise<Search> {
  const { scope = { kind: 'tree' }, strict = false, includeIgnored = false, onNotice = () => {} } = options;
  const prefix = target.repository?.prefix ?? '';
  const excluded = new Set<string>();
  const isExcluded = (path: string): boolean => {
    if (options.onlyPaths?.has(path) === false) return true;
    if (settings.excludes?.(prefix + path)) excluded.add(path);
    return excluded.has(path);
  };
  const rules = rulesOf(settings, target);
  const containers = options.containers !== false && settings.containers !== false;
  const raw = await collectCandidates({
    ...options,
    target,
    scope,
    rules,
    includeIgnored,
    strict,
    containers,
    isExcluded,
    isOutput,
    onNotice,
  });
  await releaseSignals();
  const result = await maskCandidates(raw, onNotice);
  const isAllowed = (source: Source): boolean =>
    sensitivePaths(source).every((path) => settings.allowsFile?.(prefix + path));
  return {
    ...result,
    extent: {
      kind: scope.kind,
      within: result.masker.maskName(withinOf(target)),
      paths: target.parts?.map((part) => result.masker.maskName(pathOfPart(target, part))),
      includeIgnored: includeIgnored || (await hasIgnoredPart(target)) || undefined,
    },
    sensitiveFiles: (await findSensitiveFiles(target, result.sources, settings.forbidsFile)).filter(
      (source) => !isAllowed(source),
    ),
    excludedFiles: excluded.size,
    opensContainers: containers,
  };
}
