/** The commands that audit many repositories. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { AuditOptions } from '../commands/audit/index.js';
import type { Audit } from '../domain/audit.js';
import { DEFAULT_OUT } from '../pipeline/index.js';
import { renderState } from '../report/state/render.js';
import { createProgressBar, printNotice, printResult } from './console.js';
import { exitCodeOf, type FailOn, type Finish } from './exit-codes.js';
import { commaList, wholeNumber } from './parsers.js';
import { shownPath } from './shown-path.js';

const FORMATS = ['text', 'json', 'csv'] as const;
const TIMEOUT_SECONDS = 3600;

interface OutputFlags {
  readonly out: string;
  readonly format: (typeof FORMATS)[number];
  readonly failOn: FailOn;
  readonly verbose?: boolean;
}

function parseShard(value: string): AuditOptions['shard'] {
  const [, index = 0, count = 0] = (/^(\d{1,4})\/(\d{1,4})$/.exec(value.trim()) ?? []).map(Number);
  if (index < 1 || index > count) throw new InvalidArgumentError('It takes I/N, with I from 1 to N, such as 2/8.');
  return { index, count };
}

const moreNames = (value: string, earlier: readonly string[] = []): string[] => [...earlier, ...commaList(value)];

function addOutputFlags(command: Command): Command {
  return command
    .option('--out <folder>', 'where reports go, and where the previous audit is', DEFAULT_OUT)
    .addOption(new Option('--format <name>', 'what to print').choices(FORMATS).default('text'));
}

function addPoolFlags(command: Command): Command {
  return command
    .option('--jobs <n>', 'repositories to scan at once (default: 2, or 1 on one core)', wholeNumber(1))
    .option('--cache-dir <folder>', "where mirrors are kept (default: secretscan in the user's cache folder)");
}

async function outputOf(
  audit: Audit,
  { format, out, verbose = false }: OutputFlags,
): Promise<string | Iterable<string>> {
  if (format === 'json') return renderState(audit);
  if (format === 'text')
    return (await import('../report/audit/terminal.js')).renderAuditTerminal(audit, { verbose, out: shownPath(out) });
  // A table has no place for these.
  for (const gap of audit.gaps) printNotice(`the audit is incomplete. ${gap}`);
  return (await import('../report/csv.js')).renderAuditCsv(audit);
}

export function addAuditCommands(program: Command, finish: Finish): void {
  const conclude = async (audit: Audit, flags: OutputFlags): Promise<void> => {
    await printResult(await outputOf(audit, flags));
    finish(exitCodeOf(audit.verdict, flags.failOn));
  };
  addPoolFlags(addOutputFlags(program.command('audit')))
    .description('scan the whole history of many repositories, and report each secret once')
    .argument('[source...]', 'clone URLs, paths of repositories, and folders of clones')
    .option('--repos <file>', 'a file with a source on each line')
    .option('--github-org <name>', "a GitHub organisation's repositories (token: GITHUB_TOKEN)", moreNames)
    .option('--gitlab-group <path>', "a GitLab group's projects, with subgroups (token: GITLAB_TOKEN)", moreNames)
    .option('--gitea-org <name>', "a Gitea or Forgejo organisation's repositories (token: GITEA_TOKEN)", moreNames)
    .option('--api-url <url>', "the forge's API, if it is not that of github.com or gitlab.com")
    .option('--include-forks', "also audit the forge's forks")
    .option('--include-archived', "also audit the forge's archived repositories")
    .option('--settings <file>', "the organisation's settings, which count as well as each repository's")
    .option('--strict', "disregard each repository's settings, waivers and inline allows")
    .option('--scanners <names>', 'scanners to run, separated by commas (default: builtin)', commaList)
    .option('--verify', 'let TruffleHog send candidates to their providers to see if they are live')
    .option('--timeout <seconds>', 'the time to fetch or to scan one repository', wholeNumber(1), TIMEOUT_SECONDS)
    .option('--shard <I/N>', 'audit only part I of N, for merge to put together', parseShard)
    .addOption(new Option('--queue <url>', 'hand the jobs to workers, through Redis or Valkey'))
    .action(async (sources: string[], _, command: Command) => {
      const flags: AuditOptions & OutputFlags = command.optsWithGlobals();
      const { audit } = await import('../commands/audit/index.js');
      await conclude(await audit({ ...flags, sources, onNotice: printNotice, onProgress: createProgressBar() }), flags);
    });
  addOutputFlags(program.command('merge'))
    .description('make one audit of the results of audit --shard')
    .argument('<folder...>', "each shard's out folder")
    .action(async (folders: string[], _, command: Command) => {
      const flags: OutputFlags = command.optsWithGlobals();
      const { merge } = await import('../commands/audit/merge.js');
      await conclude(merge(folders, { out: flags.out, onNotice: printNotice }), flags);
    });
  addPoolFlags(program.command('worker'))
    .description('run the jobs of audit --queue, until it is stopped')
    .requiredOption('--queue <url>', 'the address of Redis or Valkey, such as redis://host:6379')
    .action(async (flags: { readonly queue: string }) => {
      await (await import('../multi-repo/queue/worker.js')).runWorker({ ...flags, onNotice: printNotice });
    });
}
