/** Sentences about the run as a whole: who reviewed, what was excused, and what changed since the last round. */
import { type Finding, isOpen, type PriorResult, type Report } from '../domain/report.js';
import type { ScannerRun } from '../domain/scanner-run.js';
import { count } from './wording.js';

export const PRIOR_ORDER: readonly PriorResult['status'][] = ['STILL_OPEN', 'UNKNOWN', 'ROTATED', 'FIXED'];

export function describeScanner({ name, version, status, hits, durationMs }: ScannerRun): string {
  const outcome = status === 'ok' ? count(hits, 'hit') : 'failed';
  return `${`${name} ${version}`.trim()} (${outcome}, ${(durationMs / 1000).toFixed(1)} s)`;
}

export const gapWarnings = ({ gaps }: Report): string[] => gaps.map((gap) => `Incomplete. ${gap}`);

export const policyWarnings = ({ policies }: Report): string[] =>
  policies.filter(({ status }) => status === 'VIOLATED').map(({ policy }) => `Policy violated: ${policy}`);

/** What bears on the verdict but has no place in a file. */
export function runWarnings(report: Report): string[] {
  const unknown = report.prior.filter(({ status }) => status === 'UNKNOWN').length;
  return [
    ...gapWarnings(report),
    ...policyWarnings(report),
    ...(unknown > 0 ? [`This scan cannot tell what became of ${count(unknown, 'secret')} from an earlier round.`] : []),
  ];
}

/** Empty if nothing was excused. */
export function describeSuppressions({ suppressions }: Report): string {
  const { strict, settingsFrom, waivedSecrets, waivedFiles, inlineAllows, excludedFiles, disabledRules } = suppressions;
  const kinds: [number, string][] = [
    [waivedSecrets, 'waived secret'],
    [waivedFiles, 'waived file'],
    [inlineAllows, 'inline allow'],
    [suppressions.allowlisted ?? 0, 'allowlisted value'],
    [excludedFiles, 'excluded file'],
    [disabledRules.length, 'disabled rule'],
  ];
  const parts = kinds.filter(([amount]) => amount > 0).map(([amount, noun]) => count(amount, noun));
  const excused = parts.length > 0 ? `Excused${settingsFrom ? ` by ${settingsFrom}` : ''}: ${parts.join(', ')}.` : '';
  if (!strict) return excused;
  const whose = suppressions.settingsFile ? "the repository's " : '';
  return `Strict: ${whose}settings, waivers and inline allows were disregarded. ${excused}`.trim();
}

/** What a person may have expected to be excused, and what they can tidy. */
export function suppressionAdvice({ suppressions }: Report): string[] {
  const { refusedAllows, settingsFrom, staleWaivers, expiredWaivers } = suppressions;
  const unlessInBase = settingsFrom ? `, and only comments that ${settingsFrom} has count` : '';
  const advice: [number, string][] = [
    [
      refusedAllows,
      `${count(refusedAllows, 'inline allow')} did not count: only a waiver lifts a hard gate${unlessInBase}.`,
    ],
    [
      expiredWaivers.length,
      `${count(expiredWaivers.length, 'waiver')} expired. To renew one, waive its finding again.`,
    ],
    [
      staleWaivers.length,
      `${count(staleWaivers.length, 'stale waiver')}, for what is gone. Tidy with: secretscan waive --prune`,
    ],
  ];
  return advice.filter(([amount]) => amount > 0).map(([, text]) => text);
}

/** Those that are open, and were not in the last scan round. A first round has none. */
export function newFindings({ round, prior, findings }: Report): Finding[] {
  const carried = new Set(prior.map(({ finding }) => finding));
  return round === 1 ? [] : findings.filter((finding) => isOpen(finding) && !carried.has(finding.id));
}

/** Empty in a first round. */
export function describeProgress(report: Report): string {
  if (report.round === 1) return '';
  const parts = PRIOR_ORDER.flatMap((status) => {
    const amount = report.prior.filter((result) => result.status === status).length;
    return amount > 0 ? `${amount} ${status.toLowerCase().replace('_', ' ')}` : [];
  });
  return `Since last round: ${[...parts, `${newFindings(report).length} new`].join(', ')}.`;
}
