/** The parts of `report.md` that are about single secrets. */
import type { Finding, Report } from '../../domain/report.js';
import type { Ballot, Move } from '../../domain/review.js';
import { isGating, isTestData } from '../../quantify/verdict.js';
import { markdownBlock, markdownCode, markdownTable, markdownText } from '../escape.js';
import { describeLocation, headingOf, listFirst, nextStep } from '../wording.js';

const MAX_IN_FULL = 200;
export const MAX_ROWS = 500;
const MAX_REJECTED_ROWS = 25;
const MAX_LOCATIONS = 10;

export const more = (total: number, shown: number): string[] =>
  total > shown ? [`And ${total - shown} more, listed in \`state.json\`.`] : [];
const firstLocation = ({ locations: [first] }: Finding): string => (first ? markdownCode(describeLocation(first)) : '');
export const section = (title: string, blocks: readonly string[]): string[] =>
  blocks.length > 0 ? [`## ${title}`, ...blocks] : [];

function briefTable(findings: readonly Finding[], limit: number): string[] {
  if (findings.length === 0) return [];
  const rows = findings
    .slice(0, limit)
    .map((finding) => [
      finding.id,
      firstLocation(finding),
      markdownText(headingOf(finding)),
      markdownText(finding.reason),
    ]);
  return [markdownTable(['Id', 'Where', 'What', 'Why'], rows), ...more(findings.length, limit)];
}

function inFull(finding: Finding, report: Report): string[] {
  const { locations, facts } = finding;
  const places = locations.map((location) => markdownCode(describeLocation(location)));
  return [
    `### ${finding.severity} ${finding.status}: ${markdownText(headingOf(finding))} (${finding.id})`,
    [
      `- **Where:** ${listFirst(places, MAX_LOCATIONS)}`,
      `- **Value:** ${markdownCode(finding.preview)}, rule ${markdownCode(finding.ruleId)}, found by ${finding.sources.join(', ')}`,
      `- **Why:** ${finding.hardGate ? 'Hard gate. ' : ''}${markdownText(finding.reason)}`,
      `- **Facts:** ${markdownText(facts.map(({ text }) => text).join('; '))}`,
      `- **What to do:** ${markdownText(nextStep(finding, report))}`,
    ].join('\n'),
    markdownBlock(finding.context),
  ];
}

function rejected(findings: readonly Finding[]): string[] {
  if (findings.length <= MAX_REJECTED_ROWS) return briefTable(findings, MAX_REJECTED_ROWS);
  const counts = new Map<string, number>();
  for (const { reason } of findings) {
    // Details in brackets differ from one candidate to the next.
    const kind = reason.replace(/ \([^)]*\)/g, '');
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  const rows = [...counts].sort((a, b) => b[1] - a[1]).map(([reason, amount]) => [amount, markdownText(reason)]);
  return [
    markdownTable(['Candidates', 'Why'], rows.slice(0, MAX_REJECTED_ROWS)),
    `\`state.json\` lists all ${findings.length}.`,
  ];
}

function debateRecord(finding: Finding): string[] {
  const argument = ({ evidence, reason }: Ballot | Move): string[] => [
    markdownText(reason),
    evidence.map(markdownCode).join(', '),
  ];
  const ballots = finding.ballots.map((ballot) => {
    const vote = `${ballot.vote} ${ballot.severity}, ${ballot.confidence}${ballot.abstained ? ' (not counted: no evidence)' : ''}`;
    return ['ballot', markdownText(ballot.lens), vote, ...argument(ballot)];
  });
  const moves = finding.moves.map((move) => [
    `round ${move.round}`,
    markdownText(move.lens),
    markdownText(`${move.kind} ${move.target ?? ''}`.trim()),
    ...argument(move),
  ]);
  return [
    `### ${finding.id}: ${finding.status}, ${firstLocation(finding)}`,
    markdownTable(['Stage', 'Lens', 'Says', 'Reason', 'Evidence'], [...ballots, ...moves]),
  ];
}

export function findingSections(report: Report): string[] {
  const having = (status: Finding['status']): Finding[] =>
    report.findings.filter((finding) => finding.status === status);
  const gating = report.findings.filter(isGating);
  const fixtures = report.findings.filter(isTestData);
  const debated = report.findings.filter(
    (finding) =>
      finding.ballots.length > 0 &&
      (isGating(finding) ||
        finding.ballots.some(({ by }) => by === 'model') ||
        report.findings.length <= MAX_REJECTED_ROWS),
  );
  return [
    ...section('Findings', [
      ...gating.slice(0, MAX_IN_FULL).flatMap((finding) => inFull(finding, report)),
      ...briefTable(gating.slice(MAX_IN_FULL), MAX_ROWS),
    ]),
    ...section('Probably test data (P3)', briefTable(fixtures, MAX_ROWS)),
    ...section('Merged', briefTable(having('MERGED'), MAX_ROWS)),
    ...section('Waived', briefTable(having('WAIVED'), MAX_ROWS)),
    ...section('Rejected candidates', rejected(having('REJECTED'))),
    ...section('Discourse', [
      ...debated.slice(0, MAX_IN_FULL).flatMap(debateRecord),
      ...more(debated.length, MAX_IN_FULL),
    ]),
  ];
}
