/** The answer of `ask`, and its entry in `ask.md`. */

import type { Masked } from '../../domain/masked.js';
import { type Finding, isOpen, type Report } from '../../domain/report.js';
import type { Secret } from '../../domain/secret.js';
import type { Answer } from '../../lens/reviewer.js';
import { describeAuthor } from '../authors.js';
import { markdownBlock, markdownText, plainLine } from '../escape.js';
import { gapWarnings } from '../run-wording.js';
import { count, describeLocation, describeReviewer, describeScan, listFirst, nextStep } from '../wording.js';
import type { Lookup } from './ask-lookup.js';
import { otherRisks, SAFE_TO_PUBLISH, summaryOf } from './describe.js';

const MAX_LISTED = 20;
const MAX_PLACES = 3;
const OFFLINE_SKILLS = 'the findings can be looked up by path, rule, status, severity or id';

function pastOf(secret: Secret | undefined): string[] {
  if (!secret) return ['  added: in no commit yet', '  in HEAD: no'];
  const [first] = secret.locations
    .filter(({ date }) => date)
    .sort((a, b) => Date.parse(`${a.date}`) - Date.parse(`${b.date}`));
  const inHead = secret.locations
    .filter((location) => location.inHead)
    .map((at) => describeLocation({ ...at, inHead: undefined, commit: undefined }));
  return [
    ...(first ? [`  added: ${describeAuthor(first)}`] : []),
    `  in HEAD: ${secret.inHead ? `yes, at ${listFirst(inHead, MAX_PLACES)}` : 'no, but history still has it'}`,
  ];
}

function listing(findings: readonly Finding[], report: Report, past?: Lookup['past']): string[] {
  const entries = findings.slice(0, MAX_LISTED).flatMap((finding) => {
    const { id, title, status, severity, reason, locations } = finding;
    const places = listFirst(locations.map(describeLocation), MAX_PLACES);
    return [
      `- ${status}${status === 'CONFIRMED' ? ` ${severity}` : ''}: ${title} at ${places}, id ${id}`,
      ...(past ? pastOf(past.get(finding.fingerprint)) : []),
      `  why: ${reason}`,
      ...(isOpen(finding) ? [`  next: ${nextStep(finding, report)}`] : []),
    ];
  });
  return [...entries, ...(findings.length > MAX_LISTED ? [`And ${findings.length - MAX_LISTED} more.`] : [])];
}

function fromFindings(report: Report, { filters, matches, isWhole, past }: Lookup): string[] {
  const remedy =
    report.reviewer.backend === 'offline' ? 'Choose one with --backend' : 'The model gave no usable answer';
  const needsModel = (what: string): string => `${what} needs a model. ${remedy}; without one, ${OFFLINE_SKILLS}.`;
  if (filters.length > 0) {
    const heading = `${count(matches.length, 'finding')} for ${filters.join(', ')}${matches.length > 0 ? ':' : '.'}`;
    // No finding in a file that was never read is no comfort.
    const risks = matches.length === 0 ? [describeScan(report), ...otherRisks(report)] : [];
    return [
      heading,
      ...listing(matches, report, past),
      ...risks,
      ...(isWhole ? [] : [needsModel('The rest of the question')]),
    ];
  }
  if (!isWhole) return [needsModel('This question'), summaryOf(report)];
  const safety = `Safe to publish: ${SAFE_TO_PUBLISH[report.verdict]}.`;
  return [`${safety} ${summaryOf(report)}`, ...listing(matches, report, past), ...otherRisks(report)];
}

/** Lines of plain text. Each starts with our own words, so that a model cannot forge the verdict's line. */
export function answerLines(report: Report, lookup: Lookup, answer: Answer | undefined): string[] {
  const cited = report.findings.filter(({ id }) => answer?.findings.includes(id));
  const lines = answer
    ? [`The model says: ${answer.text.replace(/\s+/g, ' ')}`, ...listing(cited, report, lookup.past)]
    : fromFindings(report, lookup);
  const gaps = gapWarnings(report);
  if (lookup.past && report.scope.kind !== 'history')
    lines.push('To include secrets that only old commits hold, add --history.');
  return [...lines, ...gaps.filter((gap) => !lines.includes(gap)), describeReviewer(report)].map(plainLine);
}

export function renderExchange(report: Report, question: Masked, lines: readonly string[]): string {
  const heading = `## ${markdownText(question.replace(/\s+/g, ' '))}`;
  return `${heading}\n\nAsked at ${report.startedAt}; verdict ${report.verdict}.\n\n${markdownBlock(lines.join('\n'))}\n\n`;
}
