/** What a person reads first: what blocks, where, why and what to do. The report has the rest. */

import { type CheckResult, type Finding, isOpen, type Report, type Verdict } from '../../domain/report.js';
import { gateOf, isGating } from '../../quantify/verdict.js';
import { describeAuthor } from '../authors.js';
import { plainLine } from '../escape.js';
import { count, describeLocation, headingOf, listFirst, nextStep } from '../wording.js';
import { describeGroup, folderOf, groupFindings, waiveFolderCommand } from './groups.js';
import { closingLines, nextSteps, notesOf, warningsOf } from './summary.js';

export interface TerminalOptions {
  readonly colour: boolean;
  /** List every open finding and location. */
  readonly verbose: boolean;
  readonly reportPath: string;
  /** The out folder, if it was given: `waive` must then be told too. */
  readonly out?: string;
  /** All that blocks or warns is about to be offered as a baseline, so none of it is left out. */
  readonly isForBaseline?: boolean;
}

type Detail = readonly [name: string, text: string];
type Paint = (style: Verdict | 'dim', text: string) => string;

const STYLES = { BLOCK: '1;31', WARN: '1;33', PASS: '1;32', dim: '2' };
const MAX_ENTRIES = 20;
const MAX_MEMBERS = 5;
const MAX_PLACES = 3;
const INDENT = ' '.repeat('BLOCK '.length);

const firstFew = (items: readonly string[], verbose: boolean): string =>
  listFirst(items, verbose ? Infinity : MAX_PLACES);

/** Each line starts with our own word, so that nothing from the repository is at the start of a log line. */
function entry(gate: Verdict, heading: string, details: readonly Detail[], paint: Paint): string[] {
  const lines = details
    .filter(([, text]) => text !== '')
    .map(([name, text]) => `${INDENT}${paint('dim', `${name}:`)} ${plainLine(text)}`);
  return [
    `${paint(gate, (gate === 'PASS' ? 'NOTE' : gate).padEnd(INDENT.length - 1))} ${plainLine(heading)}`,
    ...lines,
    '',
  ];
}

/** The line of the context that holds the value. It is empty if that line shows nothing else. */
function lineOf({ context }: Finding): string {
  const line = context.split('\n').find((one) => one.includes('[SECRET]')) ?? '';
  return line.trim() === '[SECRET]' ? '' : line.replace(/\s+/g, ' ').trim();
}

const authorOf = ({ locations }: Finding): string => describeAuthor(locations.find(({ author }) => author));

function findingEntry(finding: Finding, report: Report, verbose: boolean, paint: Paint): string[] {
  const [first, ...others] = new Set(finding.locations.map(describeLocation));
  const half = report.findings.find(({ mergedInto }) => mergedInto === finding.id);
  const details = {
    what: `${headingOf(finding)} ${finding.preview}, ${finding.status === 'UNCERTAIN' ? 'uncertain' : finding.severity}, id ${finding.id}`,
    line: lineOf(finding),
    by: authorOf(finding),
    with: half?.locations[0] ? `${half.title} at ${describeLocation(half.locations[0])}` : '',
    also: firstFew(others, verbose),
    why: finding.reason,
    next: nextStep(finding, report),
  };
  return entry(gateOf(finding), first ?? '', Object.entries(details), paint);
}

function groupEntry(group: readonly Finding[], report: Report, out: string | undefined, paint: Paint): string[] {
  const first = group[0] as Finding;
  const folder = folderOf(first);
  const members = group.slice(0, group.length > MAX_MEMBERS + 1 ? MAX_MEMBERS : undefined).map((one): Detail => {
    const [location] = one.locations;
    const place = location ? describeLocation(location).slice(folder ? folder.length + 1 : 0) : '';
    const elsewhere = one.locations.some(({ path }) => !path.startsWith(folder && `${folder}/`))
      ? ' and elsewhere'
      : '';
    return ['at', `${place}${elsewhere}, id ${one.id}${lineOf(one) && `: ${lineOf(one)}`}`];
  });
  const rest = group.length - members.length;
  const canWaive = folder !== '' && !report.suppressions.strict;
  const details: Detail[] = [
    ...members,
    ['and', rest > 0 ? `${rest} more, which --verbose lists` : ''],
    ['by', listFirst([...new Set(group.map(authorOf))].filter(Boolean), 1)],
    ['why', first.reason],
    ['next', nextStep(first, report)],
    ['or', canWaive ? `If all in that folder are harmless: ${waiveFolderCommand(folder, out)}` : ''],
  ];
  return entry(gateOf(first), describeGroup(group), details, paint);
}

function checkEntry({ id, detail, paths }: CheckResult, verbose: boolean, paint: Paint): string[] {
  return entry(
    'BLOCK',
    firstFew(paths, verbose),
    Object.entries({ what: `${count(paths.length, 'file')} failing ${id}`, next: detail }),
    paint,
  );
}

export function renderTerminal(report: Report, options: TerminalOptions): string {
  const { colour, verbose, reportPath, out, isForBaseline } = options;
  const paint: Paint = (style, text) => (colour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text);
  const listed = report.findings.filter(verbose ? isOpen : isGating);
  const shown = verbose
    ? listed.map((finding) => [finding])
    : groupFindings(listed).slice(0, isForBaseline ? Infinity : MAX_ENTRIES);
  const unshown = listed.length - shown.flat().length;
  const entries = (blocking: boolean): string[] =>
    shown
      .filter(([first]) => (gateOf(first as Finding) === 'BLOCK') === blocking)
      .flatMap((group) =>
        group.length > 1
          ? groupEntry(group, report, out, paint)
          : findingEntry(group[0] as Finding, report, verbose, paint),
      );
  return [
    ...entries(true),
    ...report.checks.filter(({ status }) => status === 'FAIL').flatMap((check) => checkEntry(check, verbose, paint)),
    ...entries(false),
    ...(unshown > 0 ? [`And ${unshown} more, which the report and --verbose list.`, ''] : []),
    ...(isForBaseline ? [] : nextSteps(report, out)).map(plainLine),
    ...warningsOf(report, verbose).map((warning) => `${paint('WARN', 'WARN ')} ${plainLine(warning)}`),
    ...notesOf(report, verbose).map((note) => `${paint('dim', 'NOTE ')} ${plainLine(note)}`),
    ...closingLines(report, reportPath, verbose).map(plainLine),
    `${paint(report.verdict, `verdict=${report.verdict}`)} score=${report.score}/100\n`,
  ].join('\n');
}
