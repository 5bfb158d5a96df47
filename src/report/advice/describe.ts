/** `describe.md`: a scan in a form to paste into a pull request. */

import type { Masked } from '../../domain/masked.js';
import type { Finding, Report, Verdict } from '../../domain/report.js';
import { gateOf, isGating } from '../../quantify/verdict.js';
import { markdownCode, markdownText } from '../escape.js';
import { runWarnings } from '../run-wording.js';
import { count, describeCandidates, describeLocation, describeReviewer, describeScan, listFirst } from '../wording.js';

export const SAFE_TO_PUBLISH: Readonly<Record<Verdict, string>> = { BLOCK: 'no', WARN: 'unknown', PASS: 'yes' };
const MAX_HIGHLIGHTS = 10;

const withGate = ({ findings }: Report, gate: Verdict): Finding[] => findings.filter((it) => gateOf(it) === gate);

function titleOf(report: Report): string {
  const [blocking, warning] = [withGate(report, 'BLOCK').length, withGate(report, 'WARN').length];
  if (blocking > 0) return `Do not publish: ${count(blocking, 'secret')} found`;
  if (report.verdict === 'BLOCK') return 'Do not publish: files of a kind that holds secrets';
  if (warning > 0) return `Check before publishing: ${count(warning, 'possible secret')}`;
  if (!report.complete) return 'Check before publishing: the scan is incomplete';
  return report.verdict === 'WARN' ? 'Check before publishing' : 'Nothing found that stops publication';
}

export function summaryOf(report: Report): string {
  return `The verdict is ${report.verdict}, with a score of ${report.score}/100. ${describeScan(report)} ${describeCandidates(report)}`;
}

/** All that bears on the verdict and is not a finding, as plain text. */
export function otherRisks(report: Report): string[] {
  const files = report.checks
    .filter(({ status }) => status === 'FAIL')
    .map(({ id, paths }) => `${count(paths.length, 'file')} failing ${id}: ${listFirst(paths, MAX_HIGHLIGHTS)}`);
  return [...files, ...runWarnings(report)];
}

function highlight({ status, severity, title, locations, id, reason }: Finding): string {
  const where = locations.slice(0, 1).map((location) => ` at ${markdownCode(describeLocation(location))}`);
  return `**${status === 'UNCERTAIN' ? 'Uncertain' : severity}** ${markdownText(title)}${where} (${id}). ${markdownText(reason)}`;
}

/** `narrative` is a model's own summary. Nothing else on the page depends on it. */
export function renderDescription(report: Report, narrative: Masked | undefined): string {
  const gating = report.findings.filter(isGating);
  const highlights = [
    ...gating.slice(0, MAX_HIGHLIGHTS).map(highlight),
    ...(gating.length > MAX_HIGHLIGHTS ? [`And ${gating.length - MAX_HIGHLIGHTS} more.`] : []),
    ...otherRisks(report).map(markdownText),
  ];
  const labels = [
    `secretscan:${report.verdict.toLowerCase()}`,
    ...[...new Set(gating.map(({ label }) => label))].sort(),
  ];
  const blocks = [
    `# ${titleOf(report)}`,
    `safe_to_publish: ${SAFE_TO_PUBLISH[report.verdict]}`,
    '## Summary',
    markdownText(`${summaryOf(report)} ${describeReviewer(report)}`),
    ...(narrative ? [`In the model's words: ${markdownText(narrative.replace(/\s+/g, ' '))}`] : []),
    '## Risk highlights',
    highlights.length > 0 ? `- ${highlights.join('\n- ')}` : 'None.',
    '## Labels',
    labels.map(markdownCode).join(', '),
  ];
  return `${blocks.join('\n\n')}\n`;
}
