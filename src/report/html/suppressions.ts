/** The parts of the page about the last round, and about what the repository excused. */
import type { Report, WaiverNote } from '../../domain/report.js';
import { describeSuppressions, PRIOR_ORDER, suppressionAdvice } from '../run-wording.js';
import { describeLocation } from '../wording.js';
import { badge, html, type Markup, type Row, section } from './markup.js';

export function sinceLastRound(report: Report): Markup {
  // What is still open is among the findings too, so it comes last and is the first to be cut.
  const rows = PRIOR_ORDER.toReversed()
    .flatMap((status) => report.prior.filter((result) => result.status === status))
    .map(
      ({ id, status, title, locations: [first], reason, finding = id }): Row => [
        badge(status),
        html`${title}<small>${finding === id ? id : `${id}, now ${finding}`}</small>`,
        html`<code>${first ? describeLocation(first) : ''}</code>`,
        reason,
      ],
    );
  return section('Since last round', ['Status', 'What', 'Where it was', 'Why'], rows);
}

export function suppressions(report: Report): Markup {
  const { staleWaivers, expiredWaivers, disabledRules } = report.suppressions;
  const row = (state: string, { path, ruleId, reason }: WaiverNote): Row => [
    state,
    html`<code>${path}</code>`,
    ruleId,
    reason,
  ];
  const rows = [
    ...expiredWaivers.map((waiver) => row(`expired on ${waiver.expires}`, waiver)),
    ...staleWaivers.map((waiver) => row('stale', waiver)),
  ];
  return section('Suppressions', ['Waiver', 'Where it was', 'Rule', 'Reason'], rows, [
    describeSuppressions(report),
    ...suppressionAdvice(report),
    disabledRules.length > 0 ? `Disabled rules: ${disabledRules.join(', ')}.` : '',
  ]);
}
