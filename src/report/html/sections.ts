/** The parts of the page that are about the whole scan. They need no script. */
import type { Report } from '../../domain/report.js';
import { gateOf } from '../../quantify/verdict.js';
import { describeProgress, describeSuppressions, runWarnings } from '../run-wording.js';
import { count, describeReviewer, describeScan, listFirst, SKIP_REASONS } from '../wording.js';
import { badge, html, type Markup, section } from './markup.js';

const MAX_LISTED = 50;

const listed = (items: readonly string[]): string => listFirst(items, MAX_LISTED);

/** Checks write a command between backticks. */
function withCode(text: string): Markup[] {
  return text.split('`').map((piece, at) => (at % 2 ? html`<code>${piece}</code>` : html`${piece}`));
}

function headline({ findings, checks, verdict }: Report): string {
  const gated = (gate: string): number => findings.filter((finding) => gateOf(finding) === gate).length;
  const files = checks.flatMap(({ status, paths }) => (status === 'FAIL' ? paths : [])).length;
  const parts = [
    gated('BLOCK') > 0 && count(gated('BLOCK'), 'blocking secret'),
    files > 0 && count(files, 'sensitive file'),
    gated('WARN') > 0 && `${count(gated('WARN'), 'secret')} to check`,
  ].filter(Boolean);
  return parts.join(', ') || (verdict === 'PASS' ? 'No secret needs attention' : 'The scan needs attention');
}

export function summary(report: Report): Markup {
  const { verdict, score, round, scope, startedAt, checks } = report;
  const failed = checks
    .filter(({ status }) => status === 'FAIL')
    .map(
      ({ detail, paths }) =>
        html`<li>${badge('BLOCK')}<span><code>${listed(paths)}</code><br>${withCode(detail)}</span></li>`,
    );
  const warnings = runWarnings(report).map((warning) => html`<li>${badge('WARN')}<span>${warning}</span></li>`);
  return html`<header>
<div class="verdict" data-word="${verdict}"><strong>${verdict}</strong>score ${score}/100</div>
<div><h1>${headline(report)}</h1>
<p>${describeScan(report)} ${describeReviewer(report)}</p>
<p>${describeProgress(report)} ${describeSuppressions(report)}</p>
<p>secretscan ${report.version}, round ${round}, target <code>${scope.target}</code>, ${startedAt.slice(0, 16).replace('T', ' ')} UTC</p></div>
</header>
<ul class="notices">${failed}${warnings}</ul>`;
}

export function appendix({ checks, policies, scanners, coverage }: Report): Markup {
  return html`${[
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
          listed(coverage.skipped.filter((skip) => skip.reason === reason).map(({ path }) => path)),
        ])
        .filter(([, paths]) => paths !== ''),
    ),
  ]}`;
}
