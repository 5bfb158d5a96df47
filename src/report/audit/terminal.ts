/** An audit's result for the terminal. */
import type { Audit, AuditFinding } from '../../domain/audit.js';
import { gateOf, isGating } from '../../quantify/verdict.js';
import { plainLine } from '../escape.js';
import { headingOf } from '../wording.js';
import {
  describeChanges,
  describeFailedChecks,
  describeFindings,
  describeGaps,
  describeOrigin,
  describePlace,
  describeRepositories,
  teamsOf,
} from './wording.js';

const LISTED = 10;

function describeFinding(finding: AuditFinding): string[] {
  const origin = describeOrigin(finding);
  const owner = [origin && `added ${origin}`, ...teamsOf(finding)].filter(Boolean).join(', ');
  const heading = `${gateOf(finding).padEnd(5)} ${finding.id}  ${headingOf(finding)}${finding.new ? ' (new)' : ''}`;
  return [heading, `      ${describePlace(finding)}`, ...(owner ? [`      ${owner}`] : [])];
}

export function renderAuditTerminal(audit: Audit, { verbose, out }: { verbose: boolean; out: string }): string {
  const section = (title: string, entries: readonly (string | readonly string[])[]): string[] => {
    if (entries.length === 0) return [];
    const shown = verbose ? entries : entries.slice(0, LISTED);
    const more =
      entries.length > shown.length ? [`and ${entries.length - shown.length} more; --verbose lists all`] : [];
    return [title, ...[...shown.flat(), ...more].map((line) => `  ${line}`), ''];
  };
  const gating = audit.findings.filter(isGating);
  const lines = [
    ...section('New:', gating.filter((finding) => finding.new).map(describeFinding)),
    ...section('Rotate first:', gating.filter((finding) => !finding.new).map(describeFinding)),
    ...section('Key or environment files in history:', describeFailedChecks(audit)),
    ...section(
      'Fixed:',
      audit.fixed.map((finding) => `${finding.id}  ${finding.title}, was in ${describePlace(finding)}`),
    ),
    ...section('The audit is incomplete:', [...audit.gaps, ...describeGaps(audit)]),
    ...[describeRepositories(audit), describeFindings(audit), describeChanges(audit)].filter(Boolean),
    `Wrote summary.md, report.html and audit.json to ${out}.`,
    `verdict=${audit.verdict} complete=${audit.complete}`,
  ];
  return `${lines.map(plainLine).join('\n')}\n`;
}
