/** The pipeline, from a scope to a report. It writes no report; each command does that in its own form. */
import { checkCandidateVolume } from '../checks/candidate-volume.js';
import { checkGitignoreCoverage } from '../checks/gitignore-coverage.js';
import { checkTrackedSensitiveFiles } from '../checks/tracked-sensitive-files.js';
import { type ConfigOptions, loadRepositoryConfig } from '../config/repository-config.js';
import { loadSpec } from '../config/spec.js';
import type { Masked, Masker } from '../domain/masked.js';
import { type Report, SCHEMA_VERSION } from '../domain/report.js';
import type { ReviewOptions } from '../domain/review.js';
import { maskKeepingIds } from '../lens/ids.js';
import { checkPinnedLenses } from '../lens/panel.js';
import type { Reviewer } from '../lens/reviewer.js';
import { scoreOf, sortFindings, verdictOf } from '../quantify/verdict.js';
import { prepareOutFolder } from '../system/folders.js';
import { openTarget, type Target } from '../system/git/target.js';
import { VERSION } from '../system/package.js';
import { readTextFile } from '../system/text.js';
import { findSecretsInScope, inOutFolder, type SearchOptions } from './find-secrets.js';
import { review } from './review.js';
import { applySuppressions } from './suppressions.js';

export const DEFAULT_OUT = 'runs';

export interface ScanOptions extends ReviewOptions, SearchOptions, ConfigOptions {
  /** A folder or a file. Default: the working directory. */
  readonly target?: string;
  /** The folder for reports. Default: `runs`. */
  readonly out?: string;
  /** A TOML file. Default: the bundled spec. */
  readonly spec?: string;
  /** A text file for the reviewers. */
  readonly notes?: string;
  /** An earlier round's `state.json`, or the folder that holds it. */
  readonly prior?: string;
}

export interface PipelineResult {
  readonly report: Report;
  readonly out: string;
  readonly masker: Masker;
  readonly reviewer: Reviewer;
}

function describeScope({ scope, target = '.' }: ScanOptions, masker: Masker): Omit<Report['scope'], 'kind' | 'within'> {
  return {
    target: masker.maskName(target),
    ...(scope?.kind === 'range' && { range: masker.maskName(scope.range) }),
    ...(scope?.kind === 'push' && { objects: scope.objects, except: scope.except }),
  };
}

/** A caller that has opened the target passes it, and so saves a git process. */
export async function runPipeline(options: ScanOptions, opened?: Target): Promise<PipelineResult> {
  const startedAt = new Date();
  const { out = DEFAULT_OUT, onNotice = () => {} } = options;
  const [target, spec] = await Promise.all([opened ?? openTarget(options.target ?? '.'), loadSpec(options.spec)]);
  checkPinnedLenses(spec, options.lenses);
  const rawNotes = options.notes === undefined ? undefined : readTextFile(options.notes, 'the notes');
  const earlier =
    options.prior === undefined ? undefined : (await import('../report/state/read.js')).readState(options.prior);
  const rules = await loadRepositoryConfig(target, options);

  const searched = await findSecretsInScope(
    target,
    rules.settings,
    options,
    inOutFolder(target, prepareOutFolder(out)),
  );
  const { masker, sources } = searched;
  const knownIds = (): Set<string> =>
    new Set(
      [...searched.found.map(({ secret }) => secret), ...(earlier?.findings ?? []), ...(earlier?.prior ?? [])].map(
        ({ id }) => id,
      ),
    );
  const notes = rawNotes === undefined ? undefined : maskKeepingIds(rawNotes, knownIds(), masker);
  const suppressed = await applySuppressions(target, searched, rules, onNotice);
  const excused = new Set(suppressed.findings.map(({ id }) => id));
  const secrets = searched.found.map(({ secret }) => secret).filter(({ id }) => !excused.has(id));
  const [reviewed, gitignoreCoverage] = await Promise.all([
    review(secrets, {
      options,
      spec,
      masker,
      notes,
      onNotice,
      addUses: async (admitted) =>
        (await import('../scanners/lookup/uses.js')).addUses(
          admitted,
          options.target ?? '.',
          searched.extent.kind,
          masker,
        ),
    }),
    checkGitignoreCoverage({ target, sources, spec, masker }),
  ]);

  const { reviewer } = reviewed;
  const judged = sortFindings([...reviewed.findings, ...suppressed.findings]);
  const thisRound = { target, search: searched, rules, suppressed, findings: judged, reviewer, notes, onNotice };
  const compared = earlier && (await (await import('./prior-round.js')).compareRounds(earlier, thisRound));
  const findings = compared ? sortFindings(compared.findings) : judged;
  const prior = compared?.prior ?? [];
  const policies = await reviewer.checkPolicies(
    spec.policy_checklist.map((policy) => masker.maskName(policy)),
    findings.filter(({ status }) => status === 'CONFIRMED' || status === 'MERGED'),
  );
  const unwaivedFiles = searched.sensitiveFiles.filter((source) => !suppressed.files.has(source));
  const checks = [
    gitignoreCoverage,
    checkTrackedSensitiveFiles(unwaivedFiles, suppressed.files.size, masker),
    checkCandidateVolume(findings),
  ];
  const summary = reviewer.summary();
  const gaps: Masked[] = [...searched.gaps, ...(summary.failures ?? [])];
  const complete = gaps.length === 0;
  const report: Report = {
    schemaVersion: SCHEMA_VERSION,
    version: VERSION,
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    round: (earlier?.round ?? 0) + 1,
    verdict: verdictOf({ findings, checks, policies, prior, complete }),
    score: scoreOf(findings),
    complete,
    gaps,
    scope: { ...searched.extent, ...describeScope(options, masker) },
    keyId: searched.keyId,
    reviewer: { ...summary, lenses: reviewed.lenses },
    scanners: searched.scanners,
    coverage: searched.coverage,
    checks,
    policies,
    suppressions: suppressed.suppressions,
    prior,
    findings,
  };
  return { report, out, masker, reviewer };
}
