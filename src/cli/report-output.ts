/** How the commands that give a verdict print their report. */
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { CI_FORMATS, ciOutput } from '../commands/ci-output.js';
import type { Report } from '../domain/report.js';
import { renderState } from '../report/state/render.js';
import { renderTerminal } from '../report/terminal/index.js';
import { printNotice, printResult, wantsColour } from './console.js';
import { exitCodeOf } from './exit-codes.js';
import type { ScanFlags } from './scan-flags.js';
import { shownPath } from './shown-path.js';

const FORMATS = ['text', 'json', 'csv', ...CI_FORMATS] as const;

export interface ReportFlags extends ScanFlags {
  readonly format: (typeof FORMATS)[number];
}

export function addFormatFlag(command: Command): Command {
  return command.addOption(new Option('--format <name>', 'what to print').choices(FORMATS).default('text'));
}

async function outputOf(report: Report, out: string, flags: ReportFlags): Promise<string | Iterable<string>> {
  const { format, target = '.', verbose = false } = flags;
  const reportPath = shownPath(join(out, 'report.md'));
  const text = (): string =>
    renderTerminal(report, { colour: wantsColour(), verbose, reportPath, out: flags.out && shownPath(flags.out) });
  if (format === 'text') return text();
  if (format === 'json') return renderState(report);
  if (format === 'csv') {
    // A table has no place for these.
    for (const gap of report.gaps) printNotice(`the scan is incomplete. ${gap}`);
    return (await import('../report/csv.js')).renderScanCsv(report);
  }
  return ciOutput(format, report, { target, out, verbose, text, onNotice: printNotice });
}

/** `out` is where the report was written. Resolves to the exit code. */
export async function printReport(report: Report, out: string, flags: ReportFlags): Promise<number> {
  await printResult(await outputOf(report, out, flags));
  return exitCodeOf(report.verdict, flags.failOn);
}
