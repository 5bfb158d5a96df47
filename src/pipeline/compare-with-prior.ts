/** Brings this scan's findings together and, under `--prior`, sets them against the earlier scan round's. */
import type { Report } from '../domain/report.js';
import { sortFindings } from '../quantify/verdict.js';
import type { Search } from './find-secrets.js';
import type { Inputs } from './inputs.js';
import type { Review } from './review.js';
import type { SuppressionResult } from './suppressions.js';

export async function compareWithPrior(
  { earlier, target, config, onNotice }: Inputs,
  search: Search,
  suppressed: SuppressionResult,
  { findings: reviewed, reviewer, notes }: Review,
): Promise<Pick<Report, 'findings' | 'prior'>> {
  const findings = sortFindings([...reviewed, ...suppressed.findings]);
  if (!earlier) return { findings, prior: [] };
  const { compareRounds } = await import('./prior-round.js');
  const compared = await compareRounds(earlier, {
    target,
    search,
    config,
    suppressed,
    findings,
    reviewer,
    notes,
    onNotice,
  });
  return { findings: sortFindings(compared.findings), prior: compared.prior };
}
