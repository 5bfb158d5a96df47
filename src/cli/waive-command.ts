import { type Command, InvalidArgumentError, Option } from 'commander';
import { SecretscanError } from '../domain/errors.js';
import type { WaiverNote } from '../domain/report.js';
import { dayOf, isDay } from '../domain/waiver.js';
import { plainLine } from '../report/escape.js';
import { count } from '../report/wording.js';
import { createProgressBar, printNotice, printResult } from './console.js';
import { shownPath } from './shown-path.js';

interface Flags {
  readonly reason?: string;
  readonly all?: true;
  readonly prune?: true;
  readonly rotated?: true;
  readonly expires?: string;
  readonly out?: string;
  readonly target?: string;
  readonly verbose?: true;
}

const MAX_REASON_LENGTH = 500;
const MAX_LISTED = 10;
const DAY_MS = 24 * 60 * 60 * 1000;

function parseReason(text: string): string {
  const reason = text.trim().replace(/\s+/g, ' ');
  if (reason === '' || reason.length > MAX_REASON_LENGTH) {
    throw new SecretscanError('usage', `--reason takes from 1 to ${MAX_REASON_LENGTH} characters`);
  }
  return reason;
}

function parseExpiry(text: string): string {
  const days = /^(\d{1,4})d$/i.exec(text.trim())?.[1];
  const day = days === undefined ? text.trim() : dayOf(new Date(Date.now() + Number(days) * DAY_MS));
  if (!isDay(day))
    throw new InvalidArgumentError('It takes a date such as 2030-01-31, or a number of days such as 90d.');
  if (day < dayOf(new Date())) throw new InvalidArgumentError('That day has passed.');
  return day;
}

function print(verb: string, notes: readonly WaiverNote[], summary: string, { verbose }: Flags): Promise<void> {
  const shown = verbose ? notes : notes.slice(0, MAX_LISTED);
  const more = notes.length > shown.length ? [`and ${notes.length - shown.length} more`] : [];
  const lines = [...shown.map(({ ruleId, path }) => `${verb} ${path} (${ruleId})`), ...more, summary];
  return printResult(`${lines.map(plainLine).join('\n')}\n`);
}

async function runWaive(names: string[], flags: Flags): Promise<void> {
  const { reason, target } = flags;
  if ([names.length > 0, flags.all, flags.prune].filter(Boolean).length !== 1) {
    throw new SecretscanError('usage', 'waive takes ids from the last report, or --all, or --prune');
  }
  const reporting = { onNotice: printNotice, onProgress: createProgressBar() };
  if (flags.prune) {
    const { pruneWaivers } = await import('../commands/waive/prune.js');
    const { removed, kept, waiverPath } = await pruneWaivers({ target, ...reporting });
    return print(
      'removed',
      removed,
      `Removed ${count(removed.length, 'stale or expired waiver')}; ${shownPath(waiverPath)} keeps ${kept}.`,
      flags,
    );
  }
  if (reason === undefined)
    throw new SecretscanError('usage', 'waive needs --reason, for whoever reads the waiver later');
  const { waive } = await import('../commands/waive/index.js');
  const { waivers, reportPath, waiverPath } = await waive({ ...flags, names, reason, ...reporting });
  const summary =
    waivers.length === 0
      ? `Nothing to waive: ${shownPath(reportPath)} raised no secret and no tracked file.`
      : `Wrote ${count(waivers.length, 'waiver')} for ${shownPath(reportPath)}. Commit ${shownPath(waiverPath)} to share the decision.`;
  return print('waived', waivers, summary, flags);
}

export function addWaiveCommand(program: Command): void {
  program
    .command('waive')
    .description('accept what the last scan or push raised, on every clone')
    .argument('[id...]', 'ids of findings, or paths that fail tracked_sensitive_files')
    .option('--reason <text>', 'why it is accepted', parseReason)
    .option('--all', 'everything that was raised, as a baseline')
    .option('--rotated', 'it was real, and has been revoked')
    .option('--expires <when>', 'the last day on which it holds, as 2030-01-31 or 90d', parseExpiry)
    .addOption(new Option('--prune', 'remove stale and expired waivers').conflicts(['reason', 'rotated', 'expires']))
    .option('--out <folder>', "where the report is (default: the latest of runs and the hook's)")
    .option('--target <path>', 'the repository (default: what the report scanned)')
    .action((names: string[], _, command: Command) => runWaive(names, command.optsWithGlobals()));
}
