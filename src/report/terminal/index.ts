/** What a person reads first: what blocks, where, why and what to do. The report has the rest. */
import { type CheckResult, type Finding, isOpen, type Report, type Verdict } from '../../domain/report.js';
import { gateOf, isGating } from '../../quantify/verdict.js';
import { plainLine } from '../escape.js';
import { count, describeLocation, listFirst, nextStep } from '../wording.js';
import { closingLines, nextSteps, notesOf, warningsOf } from './summary.js';

export interface TerminalOptions {
  readonly colour: boolean;
  /** List every open finding and location. */
  readonly verbose: boolean;
  readonly reportPath: string;
  /** The out folder, if it was given: `waive` must then be told too. */
  readonly out?: string;
}

type Paint = (style: Verdict | 'dim', text: string) => string;

const STYLES = { BLOCK: '1;31', WARN: '1;33', PASS: '1;32', dim: '2' };
const MAX_FINDINGS = 20;
const MAX_PLACES = 3;
const INDENT = ' '.repeat('BLOCK '.length);

const firstFew = (items: readonly string[], verbose: boolean): string =>
  listFirst(items, verbose ? Infinity : MAX_PLACES);

/** Each line starts with our own word, so that nothing from the repository is at the start of a log line. */
function entry(gate: Verdict, heading: string, details: Record<string, string>, paint: Paint): string[] {
  const lines = Object.entries(details)
    .filter(([, text]) => text !== '')
    .map(([name, text]) => `${INDENT}${paint('dim', `${name}:`)} ${plainLine(text)}`);
  return [
    `${paint(gate, (gate === 'PASS' ? 'NOTE' : gate).padEnd(INDENT.length - 1))} ${plainLine(heading)}`,
    ...lines,
    '',
  ];
}

function findingEntry(finding: Finding, report: Report, verbose: boolean, paint: Paint): string[] {
  const [first, ...others] = new Set(finding.locations.map(describeLocation));
  const half = report.findings.find(({ mergedInto }) => mergedInto === finding.id);
  const details = {
    what: `${finding.title} ${finding.preview}, ${finding.status === 'UNCERTAIN' ? 'uncertain' : finding.severity}, id ${finding.id}`,
    with: half?.locations[0] ? `${half.title} at ${describeLocation(half.locations[0])}` : '',
    also: firstFew(others, verbose),
    why: finding.reason,
    next: nextStep(finding, report),
  };
  return entry(gateOf(finding), first ?? '', details, paint);
}

function checkEntry({ id, detail, paths }: CheckResult, verbose: boolean, paint: Paint): string[] {
  return entry(
    'BLOCK',
    firstFew(paths, verbose),
    { what: `${count(paths.length, 'file')} failing ${id}`, next: detail },
    paint,
  );
}

export function renderTerminal(report: Report, { colour, verbose, reportPath, out }: TerminalOptions): string {
  const paint: Paint = (style, text) => (colour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text);
  const listed = report.findings.filter(verbose ? isOpen : isGating);
  const shown = verbose ? listed : listed.slice(0, MAX_FINDINGS);
  const entries = (blocking: boolean): string[] =>
    shown
      .filter((finding) => (gateOf(finding) === 'BLOCK') === blocking)
      .flatMap((finding) => findingEntry(finding, report, verbose, paint));
  return [
    ...entries(true),
    ...report.checks.filter(({ status }) => status === 'FAIL').flatMap((check) => checkEntry(check, verbose, paint)),
    ...entries(false),
    ...(listed.length > shown.length
      ? [`And ${listed.length - shown.length} more, which the report and --verbose list.`, '']
      : []),
    ...nextSteps(report, out).map(plainLine),
    ...warningsOf(report, verbose).map((warning) => `${paint('WARN', 'WARN ')} ${plainLine(warning)}`),
    ...notesOf(report, verbose).map((note) => `${paint('dim', 'NOTE ')} ${plainLine(note)}`),
    ...closingLines(report, reportPath, verbose).map(plainLine),
    `${paint(report.verdict, `verdict=${report.verdict}`)} score=${report.score}/100\n`,
  ].join('\n');
}
