import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Choice } from '../commands/waive/choice.js';
import type { Waived } from '../commands/waive/index.js';
import { SecretscanError } from '../domain/errors.js';
import type { WaiverNote } from '../domain/report.js';
import { dayOf, isDay, MAX_REASON_LENGTH } from '../domain/waiver.js';
import { plainLine } from '../report/escape.js';
import { count } from '../report/wording.js';
import { createProgressBar, printNotice, printResult } from './console.js';
import { shownPath } from './shown-path.js';

interface Flags {
  readonly reason?: string;
  readonly all?: true;
  readonly path?: string[];
  readonly from?: string;
  readonly settings?: string;
  readonly prune?: true;
  readonly rotated?: true;
  readonly expires?: string;
  readonly out?: string;
  readonly target?: string;
  readonly verbose?: true;
}

const USAGE = 'waive takes ids from the last report, or --path, or --from, or --all, or --prune';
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

function print(
  verb: string,
  notes: readonly WaiverNote[],
  summary: readonly string[],
  { verbose }: Flags,
): Promise<void> {
  const shown = verbose ? notes : notes.slice(0, MAX_LISTED);
  const more = notes.length > shown.length ? [`and ${notes.length - shown.length} more`] : [];
  const lines = [...shown.map(({ ruleId, path }) => `${verb} ${path} (${ruleId})`), ...more, ...summary];
  return printResult(`${lines.map(plainLine).join('\n')}\n`);
}

async function choiceOf(names: readonly string[], flags: Flags): Promise<Choice> {
  const { reason, rotated, expires, out, target } = flags;
  const { lastReports, reportsAtHand, targetOfReport } = await import('../commands/waive/report.js');
  if (flags.from !== undefined) {
    const { chooseByMarks } = await import('../commands/waive/marks.js');
    return chooseByMarks(flags.from, await reportsAtHand(out, target), expires);
  }
  if (names.length === 0 && !flags.all && !flags.path) {
    if (!(await import('./prompts.js')).canAsk())
      throw new SecretscanError('usage', `${USAGE}; on a terminal, it can also ask`);
    const [latest] = await lastReports(out, target);
    return (await import('./waive-walk.js')).walkThrough(latest, { reason, expires });
  }
  if (reason === undefined)
    throw new SecretscanError('usage', 'waive needs --reason, for whoever reads the waiver later');
  const [states, decision] = [await lastReports(out, target), { reason, rotated, expires }];
  const { chooseByName, chooseByPath, chooseShown } = await import('../commands/waive/choice.js');
  if (flags.all) return chooseShown(states[0], decision);
  if (!flags.path) return chooseByName(states, names, decision);
  return chooseByPath(
    states[0],
    flags.path,
    (await targetOfReport(states[0], target)).repository?.prefix ?? '',
    decision,
  );
}

function summaryOf(
  { waivers, waiverPath, unapplied = [], base }: Waived,
  { state }: Choice,
  { all, path }: Flags,
): string[] {
  if (waivers.length === 0)
    return [all ? `Nothing to waive: nothing in ${shownPath(state.path)} blocks or warns.` : 'Nothing was waived.'];
  const limited = waivers.filter(({ isLimited }) => isLimited).length;
  const which =
    limited === waivers.length
      ? limited === 1
        ? 'It holds'
        : 'They hold'
      : `Of these, ${limited} hold${limited === 1 ? 's' : ''}`;
  return [
    ...unapplied,
    `Wrote ${count(waivers.length, 'waiver')} for ${shownPath(state.path)}. Commit ${shownPath(waiverPath)} to share the decision.`,
    ...(limited > 0
      ? [
          `${which} only ${path ? 'at those paths' : 'in tests, docs and vendored code'}: the same value elsewhere is still raised.`,
        ]
      : []),
    ...(base
      ? [
          `CI takes a pull request's waivers from its base branch. Merge the waiver file into ${base} first, in a pull request of its own.`,
        ]
      : []),
  ];
}

async function runWaive(names: string[], flags: Flags): Promise<void> {
  if ([names.length > 0, flags.all, flags.prune, flags.path, flags.from !== undefined].filter(Boolean).length > 1)
    throw new SecretscanError('usage', USAGE);
  const options = {
    target: flags.target,
    settings: flags.settings,
    onNotice: printNotice,
    onProgress: createProgressBar(),
  };
  if (flags.prune) {
    const { removed, kept, waiverPath } = await (await import('../commands/waive/prune.js')).pruneWaivers(options);
    const summary = `Removed ${count(removed.length, 'stale or expired waiver')}; ${shownPath(waiverPath)} keeps ${kept}.`;
    return print('removed', removed, [summary], flags);
  }
  const choice = await choiceOf(names, flags);
  const waived = await (await import('../commands/waive/index.js')).waive(choice, options);
  return print('waived', waived.waivers, summaryOf(waived, choice, flags), flags);
}

export function addWaiveCommand(program: Command): void {
  program
    .command('waive')
    .description('accept what the last scan or push raised, on every clone')
    .argument('[id...]', 'ids of findings, or paths that fail tracked_sensitive_files; with none, it asks about each')
    .option('--reason <text>', 'why it is accepted', parseReason)
    .option('--all', 'everything that blocks or warns, as a baseline')
    .option('--path <glob...>', 'everything that blocks or warns at these paths, and only there')
    .addOption(new Option('--from <file>', 'the marks that the HTML report exported').conflicts(['reason', 'rotated']))
    .option('--rotated', 'it was real, and has been revoked')
    .option('--expires <when>', 'the last day on which it holds, as 2030-01-31 or 90d', parseExpiry)
    .addOption(new Option('--prune', 'remove stale and expired waivers').conflicts(['reason', 'rotated', 'expires']))
    .option('--out <folder>', "where the report is (default: the latest of runs and the hook's)")
    .option('--settings <file>', 'the settings file (default: the one that the report was made with)')
    .option('--target <path>', 'the repository (default: what the report scanned)')
    .action((names: string[], _, command: Command) => runWaive(names, command.optsWithGlobals()));
}
