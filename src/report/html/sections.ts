/** The parts of the page that are about the whole scan. They need no script. */
import { pathWithMember } from '../../domain/paths.js';
import type { CheckResult, Report, WaiverNote } from '../../domain/report.js';
import { describeSuppressions, suppressionAdvice } from '../run-wording.js';
import { count, describeReviewer, listFirst, SKIP_REASONS } from '../wording.js';
import { badge, html, type Markup, notice, type Row, section } from './markup.js';

const MAX_IN_NOTICE = 6;
const MAX_LISTED = 50;

const listed = (items: readonly string[]): string => listFirst(items, MAX_LISTED);

/** Checks write a command between backticks. */
function withCode(text: string): Markup[] {
  return text.split('`').map((piece, at) => (at % 2 ? html`<code>${piece}</code>` : html`${piece}`));
}

export const needALook = (amount: number, isAfterOthers: boolean): string =>
  `${count(amount, isAfterOthers ? 'more secret' : 'secret')} need${amount === 1 ? 's' : ''} a look.`;

export const timeOf = (time: string): Markup => html`${time.slice(0, 16).replace('T', ' ')} UTC`;

export const failedCheck = ({ detail, paths }: CheckResult): Markup =>
  notice('BLOCK', html`<code>${listFirst(paths, MAX_IN_NOTICE)}</code><br>${withCode(detail)}`);

function suppressions(report: Report): Markup {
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

export function details(report: Report): Markup {
  const { version, round, scope, checks, policies, scanners, coverage } = report;
  return html`${[
    section(
      'This scan',
      [],
      [],
      [`secretscan ${version}, scan round ${round}, target "${scope.target}". ${describeReviewer(report)}`],
    ),
    suppressions(report),
    section(
      'Checks',
      ['Status', 'Check', 'Detail'],
      checks.map(({ id, status, detail, paths }) => [
        badge(status),
        id,
        html`${withCode(detail)}<small>${listed(paths)}</small>`,
      ]),
    ),
    section(
      'Policies',
      ['Status', 'Policy', 'Why'],
      policies.map(({ policy, status, reason, findings }) => [
        badge(status),
        policy,
        html`${reason}<small>${listed(findings)}</small>`,
      ]),
    ),
    section(
      'Scanners',
      ['Status', 'Scanner', 'Hits', 'Time', 'Notes'],
      scanners.map(({ name, version, status, hits, durationMs, notes }) => [
        badge(status),
        `${name} ${version}`,
        hits,
        `${durationMs} ms`,
        notes.join(' '),
      ]),
    ),
    section(
      'Not scanned',
      ['Why', 'Paths'],
      Object.entries(SKIP_REASONS)
        .map(([reason, why]) => [
          why,
          listed(coverage.skipped.filter((skip) => skip.reason === reason).map(pathWithMember)),
        ])
        .filter(([, paths]) => paths !== ''),
    ),
  ]}`;
}
