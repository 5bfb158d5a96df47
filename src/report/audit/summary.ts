/** `summary.md`: one page that says what to rotate first, and whose work that is. */
import type { Audit, AuditFinding } from '../../domain/audit.js';
import { groupBy } from '../../domain/collections.js';
import { compareText, repositoriesOf, unwaivedLocations } from '../../quantify/rotation.js';
import { gateOf, isGating } from '../../quantify/verdict.js';
import { markdownCode, markdownTable, markdownText } from '../escape.js';
import { headingOf, listFirst } from '../wording.js';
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

const FINDINGS_LISTED = 15;
const OTHERS_LISTED = 5;
const NO_TEAM = 'no owner';

const rest = (total: number, listed: number): string[] =>
  total > listed ? [`And ${total - listed} more, in report.html and audit.json.`] : [];

function listSection(title: string, lines: readonly string[]): string[] {
  if (lines.length === 0) return [];
  const items = lines.slice(0, OTHERS_LISTED).map((line) => `- ${markdownText(line)}`);
  return [`## ${title}`, items.join('\n'), ...rest(lines.length, OTHERS_LISTED)];
}

function rotationSection(findings: readonly AuditFinding[]): string[] {
  const rows = findings
    .slice(0, FINDINGS_LISTED)
    .map((finding, index) => [
      index + 1,
      `${gateOf(finding)}${finding.new ? ', **new**' : ''}`,
      `${markdownText(headingOf(finding))} ${markdownCode(finding.id)}`,
      markdownText(describePlace(finding)),
      markdownText(describeOrigin(finding)),
      markdownText(listFirst(teamsOf(finding), 2)),
    ]);
  return [
    '## Rotate first',
    'Rotate each secret before you remove it, since every clone keeps the old value.',
    markdownTable(['#', 'Result', 'Secret', 'Where', 'Added', 'Team'], rows),
    ...rest(findings.length, FINDINGS_LISTED),
  ];
}

/** A secret counts once for each team, or repository, that holds it. */
function tallySection(
  title: string,
  findings: readonly AuditFinding[],
  namesOf: (it: AuditFinding) => string[],
): string[] {
  const holdings = findings.flatMap((finding) => namesOf(finding).map((name) => ({ name, gate: gateOf(finding) })));
  const tallies = [...groupBy(holdings, ({ name }) => name)]
    .map(([name, held]) => ({ name, all: held.length, blocking: held.filter(({ gate }) => gate === 'BLOCK').length }))
    .sort((a, b) => b.blocking - a.blocking || b.all - a.all || compareText(a.name, b.name));
  const rows = tallies.slice(0, OTHERS_LISTED).map((it) => [markdownText(it.name), it.blocking, it.all - it.blocking]);
  return [
    `## By ${title.toLowerCase()}`,
    markdownTable([title, 'Blocking', 'To check'], rows),
    ...rest(tallies.length, OTHERS_LISTED),
  ];
}

export function renderAuditSummary(audit: Audit): string {
  const gating = audit.findings.filter(isGating);
  const teamsOrNone = (finding: AuditFinding): string[] => [
    ...new Set(unwaivedLocations(finding).map(({ team }) => team ?? NO_TEAM)),
  ];
  const blocks = [
    `# secretscan audit: ${audit.verdict}`,
    [describeRepositories(audit), describeFindings(audit), describeChanges(audit)].join(' ').trim(),
    ...listSection('The audit is incomplete', [...audit.gaps, ...describeGaps(audit)]),
    ...(gating.length > 0 ? rotationSection(gating) : []),
    ...(gating.some((finding) => teamsOf(finding).length > 0) ? tallySection('Team', gating, teamsOrNone) : []),
    ...(gating.length > 0 ? tallySection('Repository', gating, (it) => repositoriesOf(unwaivedLocations(it))) : []),
    ...listSection('Key or environment files in history', describeFailedChecks(audit)),
    ...listSection(
      'Fixed',
      audit.fixed.map((finding) => `${finding.title}, was in ${describePlace(finding)}`),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}
