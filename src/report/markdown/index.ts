import { pathWithMember } from '../../domain/paths.js';
import type { Report } from '../../domain/report.js';
import { markdownCode, markdownTable, markdownText } from '../escape.js';
import { describeReviewer, describeScan, SKIP_REASONS } from '../wording.js';
import { findingSections } from './findings.js';
import { sinceLastRound, suppressionsSection } from './suppressions.js';

const MAX_LISTED = 50;

function listed(items: readonly string[], separator: string): string {
  const more = items.length > MAX_LISTED ? [`and ${items.length - MAX_LISTED} more`] : [];
  return [...items.slice(0, MAX_LISTED), ...more].join(separator);
}

function summary(report: Report): string[] {
  const { verdict, score, round, gaps, reviewer } = report;
  const left = reviewer.leftToOffline ?? [];
  return [
    `# secretscan: ${verdict}`,
    `Verdict **${verdict}**, score **${score}/100**, round ${round}. Target ${markdownCode(report.scope.target)}, at ${report.startedAt}.`,
    markdownText(
      describeReviewer(report) + (reviewer.lenses.length > 0 ? ` Lenses: ${reviewer.lenses.join(', ')}.` : ''),
    ),
    ...(left.length > 0 ? [`Those secrets are: ${listed(left, ', ')}.`] : []),
    ...gaps.map((gap) => `**Incomplete.** ${markdownText(gap)}`),
  ];
}

function coverage(report: Report): string[] {
  const skipped = report.coverage.skipped.map(
    (skip) => `${markdownCode(pathWithMember(skip))}: ${SKIP_REASONS[skip.reason]}`,
  );
  const scanners = report.scanners.map(({ name, version, status, hits, durationMs, notes }) => [
    name,
    markdownText(version),
    status,
    hits,
    `${durationMs} ms`,
    markdownText(notes.join(' ')),
  ]);
  return [
    '## Coverage',
    markdownText(describeScan(report)),
    ...(skipped.length > 0 ? [`- ${listed(skipped, '\n- ')}`] : []),
    markdownTable(['Scanner', 'Version', 'Status', 'Hits', 'Time', 'Notes'], scanners),
  ];
}

function checksAndPolicies({ checks, policies }: Report): string[] {
  const checkRows = checks.map(({ id, status, detail, paths }) => [
    id,
    status,
    `${markdownText(detail)} ${listed(paths.map(markdownCode), ', ')}`.trim(),
  ]);
  const policyRows = policies.map(({ policy, status, reason, findings }) => [
    markdownText(policy),
    status,
    `${markdownText(reason)} ${listed(findings, ', ')}`.trim(),
  ]);
  return [
    '## Checks',
    markdownTable(['Check', 'Status', 'Detail'], checkRows),
    ...(policyRows.length > 0 ? ['## Policies', markdownTable(['Policy', 'Status', 'Why'], policyRows)] : []),
  ];
}

export function renderMarkdown(report: Report): string {
  return `${[...summary(report), ...sinceLastRound(report), ...coverage(report), ...checksAndPolicies(report), ...suppressionsSection(report), ...findingSections(report)].join('\n\n')}\n`;
}
