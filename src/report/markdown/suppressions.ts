/** The parts of `report.md` about the last round, and about what the repository excused. */
import type { Report, WaiverNote } from '../../domain/report.js';
import { markdownCode, markdownTable, markdownText } from '../escape.js';
import { describeProgress, describeSuppressions, PRIOR_ORDER, suppressionAdvice } from '../run-wording.js';
import { describeLocation } from '../wording.js';
import { MAX_ROWS, more, section } from './findings.js';

export function sinceLastRound(report: Report): string[] {
  if (report.round === 1) return [];
  const rows = PRIOR_ORDER.flatMap((status) => report.prior.filter((result) => result.status === status))
    .slice(0, MAX_ROWS)
    .map(({ id, status, title, locations: [first], reason, finding = id }) => [
      finding === id ? id : `${id}, now ${finding}`,
      status,
      markdownText(title),
      first ? markdownCode(describeLocation(first)) : '',
      markdownText(reason),
    ]);
  return section('Since last round', [
    describeProgress(report),
    ...(rows.length > 0 ? [markdownTable(['Id', 'Status', 'What', 'Where it was', 'Why'], rows)] : []),
    ...more(report.prior.length, MAX_ROWS),
  ]);
}

export function suppressionsSection(report: Report): string[] {
  const { staleWaivers, expiredWaivers, disabledRules } = report.suppressions;
  const row = (state: string, { path, ruleId, reason }: WaiverNote): string[] => [
    state,
    markdownCode(path),
    markdownCode(ruleId),
    markdownText(reason),
  ];
  const rows = [
    ...expiredWaivers.map((waiver) => row(`expired on ${waiver.expires}`, waiver)),
    ...staleWaivers.map((waiver) => row('stale', waiver)),
  ];
  const sentences = [describeSuppressions(report), ...suppressionAdvice(report)].filter((text) => text !== '');
  return section('Suppressions', [
    ...sentences.map(markdownText),
    ...(disabledRules.length > 0 ? [`Disabled rules: ${disabledRules.map(markdownCode).join(', ')}.`] : []),
    ...(rows.length > 0 ? [markdownTable(['Waiver', 'Where it was', 'Rule', 'Reason'], rows.slice(0, MAX_ROWS))] : []),
    ...more(rows.length, MAX_ROWS),
  ]);
}
