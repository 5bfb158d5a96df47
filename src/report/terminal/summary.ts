/** The lines under the findings: what else needs attention, what can be done, and what was scanned. */

import type { Report } from '../../domain/report.js';
import { BUILTIN_SCANNER } from '../../domain/scanner-run.js';
import {
  describeProgress,
  describeScanner,
  describeSuppressions,
  gapWarnings,
  policyWarnings,
  suppressionAdvice,
} from '../run-wording.js';
import { waiveCommand } from '../waive-command.js';
import { describeCandidates, describeLocation, describeReviewer, describeScan } from '../wording.js';

const MAX_LISTED = 5;

function firstFew(lines: readonly string[], noun: string, verbose: boolean): string[] {
  if (verbose || lines.length <= MAX_LISTED) return [...lines];
  return [...lines.slice(0, MAX_LISTED), `And ${lines.length - MAX_LISTED} more ${noun}, which the report lists.`];
}

const earlierLines = ({ prior }: Report, isListed: (result: Report['prior'][number]) => boolean): string[] =>
  prior
    .filter(isListed)
    .map(
      ({ status, title, id, locations: [first], reason }) =>
        `${status} ${title} ${id}${first ? `, was at ${describeLocation(first)}` : ''}. ${reason}`,
    );

/** Each of these makes the verdict WARN. */
export function warningsOf(report: Report, verbose: boolean): string[] {
  return [
    ...firstFew(
      earlierLines(report, ({ status }) => status === 'UNKNOWN'),
      'unknown',
      verbose,
    ),
    ...policyWarnings(report),
    ...gapWarnings(report),
  ];
}

export function notesOf(report: Report, verbose: boolean): string[] {
  const { staleWaivers, expiredWaivers } = report.suppressions;
  const waivers = [
    ...expiredWaivers.map(({ path, ruleId, expires }) => `Expired on ${expires}: ${path} (${ruleId})`),
    ...staleWaivers.map(({ path, ruleId }) => `Stale: ${path} (${ruleId})`),
  ];
  return [
    ...firstFew(
      earlierLines(report, ({ status }) => status === 'FIXED' || status === 'ROTATED'),
      'dealt with',
      verbose,
    ),
    ...suppressionAdvice(report),
    ...firstFew(waivers, 'waivers', verbose),
    ...report.scanners.flatMap(({ name, notes }) => notes.map((note) => `${name}: ${note}`)),
  ];
}

/** Each finding says how to mend it and where to rotate it. This adds the way to accept one. */
export function nextSteps(report: Report, out: string | undefined): string[] {
  const { scope, suppressions, verdict } = report;
  const command = suppressions.strict ? undefined : waiveCommand(report, out);
  if (command === undefined) return [];
  // A first push sends all of history.
  const isWhole = scope.kind === 'tree' || scope.kind === 'history' || scope.except?.length === 0;
  return [
    ...(scope.kind === 'push' && verdict === 'BLOCK'
      ? ['To replace the values in the commits that no remote has: secretscan fix']
      : []),
    `Not a secret, or rotated already (add --rotated)? ${command}`,
    ...(isWhole ? [`To accept all that is here as a baseline, give --all in place of the ids.`] : []),
    ...(suppressions.settingsFrom ? [`A waiver counts here once it is in ${suppressions.settingsFrom}.`] : []),
    '',
  ];
}

export function closingLines(report: Report, reportPath: string, verbose: boolean): string[] {
  const { findings, reviewer, scanners } = report;
  const wasReviewed = findings.length > 0 || reviewer.calls > 0;
  const hasOutsiders = scanners.some(({ name }) => name !== BUILTIN_SCANNER);
  return [
    describeScan(report) + (wasReviewed ? ` ${describeReviewer(report)}` : ''),
    verbose || hasOutsiders ? `Scanners: ${scanners.map(describeScanner).join(', ')}.` : '',
    describeSuppressions(report),
    describeProgress(report),
    `${describeCandidates(report)} Report: ${reportPath}`,
  ].filter((line) => line !== '');
}
