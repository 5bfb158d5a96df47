/** GitHub Actions: workflow commands that annotate the diff, and the job summary. */
import type { Report } from '../../domain/report.js';
import type { Severity } from '../../domain/review.js';
import { markdownCode, markdownTable, markdownText, plainLine } from '../escape.js';
import { describeProgress, describeSuppressions, runWarnings, suppressionAdvice } from '../run-wording.js';
import { count, describeReviewer, describeScan } from '../wording.js';
import { type Alert, alertsOf, type CiOptions } from './alerts.js';

/** GitHub keeps no more than this for a whole job. */
const MAX_ANNOTATIONS = 50;
/** GitHub drops a summary of over 1 MiB. */
const MAX_ROWS = 100;
const MAX_CELL = 400;

const COMMANDS: Readonly<Record<Severity, string>> = { P0: 'error', P1: 'warning', P2: 'warning', P3: 'notice' };

const commandData = (text: string): string => plainLine(text).replaceAll('%', '%25');
const commandProperty = (text: string): string => commandData(text).replace(/[:,]/g, encodeURIComponent);
const cropped = (text: string): string =>
  text.length > MAX_CELL ? `${text.slice(0, MAX_CELL).toWellFormed()}…` : text;

function annotation({ severity, title, message, remedy, path, inFile, line, column }: Alert): string {
  const place = inFile ? `file=${commandProperty(path)},line=${line},col=${column},` : '';
  return `::${COMMANDS[severity]} ${place}title=${commandProperty(title)}::${commandData(message)}%0A${commandData(remedy)}\n`;
}

export function renderAnnotations(report: Report, options: CiOptions): string {
  return [
    ...runWarnings(report).map((warning) => `::warning title=secretscan::${commandData(warning)}\n`),
    ...alertsOf(report, options).slice(0, MAX_ANNOTATIONS).map(annotation),
  ].join('');
}

function summaryRow({ severity, path, line, message, remedy }: Alert): string[] {
  return [
    { P0: '**BLOCK**', P1: 'WARN', P2: 'WARN', P3: 'NOTE' }[severity],
    markdownCode(`${cropped(path)}:${line}`),
    markdownText(cropped(message)),
    markdownText(cropped(remedy)),
  ];
}

export function renderJobSummary(report: Report, options: CiOptions): string {
  const alerts = alertsOf(report, options);
  const rows = alerts.slice(0, MAX_ROWS).map(summaryRow);
  const blocks = [
    `## secretscan: ${report.verdict}`,
    markdownText(`${describeScan(report)} ${describeReviewer(report)} Score ${report.score}/100.`),
    ...runWarnings(report)
      .slice(0, MAX_ROWS)
      .map((warning) => `**WARN** ${markdownText(cropped(warning))}`),
    rows.length > 0 ? markdownTable(['Gate', 'Where', 'What', 'What to do'], rows) : 'No secret needs attention.',
    ...(alerts.length > rows.length ? [`And ${count(alerts.length - rows.length, 'more place')} in the report.`] : []),
    ...[describeProgress(report), describeSuppressions(report), ...suppressionAdvice(report)]
      .filter((sentence) => sentence !== '')
      .map(markdownText),
  ];
  return `${blocks.join('\n\n')}\n\n`;
}
