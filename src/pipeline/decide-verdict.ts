/** The last step: checks the policies, computes the verdict, and puts all that was recorded in a report. */
import { checkCandidateVolume } from '../checks/candidate-volume.js';
import { type CheckResult, type Report, SCHEMA_VERSION } from '../domain/report.js';
import { describePanel } from '../lens/describe-panel.js';
import { scoreOf, verdictOf } from '../quantify/verdict.js';
import { VERSION } from '../system/package.js';
import { describeRepository } from './describe-repository.js';
import type { Search } from './find-secrets.js';
import type { Inputs, ScanOptions } from './inputs.js';
import type { Review } from './review.js';
import type { SuppressionResult } from './suppressions.js';

export interface Recorded extends Pick<Report, 'findings' | 'prior'> {
  readonly search: Search;
  readonly suppressed: SuppressionResult;
  readonly review: Review;
  readonly fileChecks: readonly CheckResult[];
}

function describeScope(
  { scope, target = '.', image, platform }: ScanOptions,
  { extent, masker }: Search,
): Report['scope'] {
  return {
    ...extent,
    target: masker.maskName(image ?? target),
    ...(image !== undefined && { image: masker.maskName(image) }),
    ...(platform !== undefined && { platform: masker.maskName(platform) }),
    ...(scope?.kind === 'range' && { range: masker.maskName(scope.range) }),
    ...(scope?.kind === 'push' && { objects: scope.objects, except: scope.except }),
  };
}

export async function decideVerdict(
  { options, target, spec, startedAt, earlier }: Inputs,
  { search, suppressed, review, fileChecks, findings, prior }: Recorded,
): Promise<Report> {
  const policies = await review.reviewer.checkPolicies(
    spec.policy_checklist.map((policy) => search.masker.maskName(policy)),
    findings.filter(({ status }) => status === 'CONFIRMED' || status === 'MERGED'),
  );
  const checks = [...fileChecks, checkCandidateVolume(findings)];
  const summary = review.reviewer.summary();
  const gaps = [...search.gaps, ...(summary.failures ?? [])];
  const complete = gaps.length === 0;
  const panel = spec.lenses.filter(({ id }) => review.lenses.includes(id));
  const scope = describeScope(options, search);
  const repository = await describeRepository(target, { findings, scope }, search.masker);
  return {
    schemaVersion: SCHEMA_VERSION,
    version: VERSION,
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    round: (earlier?.round ?? 0) + 1,
    verdict: verdictOf({ findings, checks, policies, prior, complete }),
    score: scoreOf(findings),
    complete,
    gaps,
    scope,
    repository,
    keyId: search.keyId,
    reviewer: { ...summary, lenses: review.lenses, panel: describePanel(panel, search.masker) },
    scanners: search.scanners,
    coverage: search.coverage,
    checks,
    policies,
    suppressions: suppressed.suppressions,
    prior,
    findings,
  };
}
