/** The command that a git server's hook runs, and the flags that `hook install pre-receive` passes on to it. */
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { SERVER_HOOK } from '../commands/hook/script.js';
import type { PreReceiveOptions } from '../commands/pre-receive/index.js';
import { SecretscanError } from '../domain/errors.js';
import { printNotice, printResult } from './console.js';
import { exitCodeOf, type FailOn, type Finish } from './exit-codes.js';
import { readHookInput } from './hook-stdin.js';
import { commaList, wholeNumber } from './parsers.js';

const TIME_LIMIT_SECONDS = 30;

function serverOptions(): Option[] {
  return [
    new Option('--time-limit <seconds>', 'the time that the scan of one push may take')
      .argParser(wholeNumber(1))
      .default(TIME_LIMIT_SECONDS),
    new Option('--on-timeout <action>', 'what becomes of a push that takes longer')
      .choices(['refuse', 'allow'])
      .default('refuse'),
    new Option('--settings <file>', "the server's settings, which count as well as each repository's").argParser(
      (path) => resolve(path),
    ),
    new Option('--strict', "disregard the repository's settings, waivers and inline allows"),
  ];
}

const hooksDirOption = (): Option =>
  new Option('--hooks-dir <folder>', "a forge's folder of hooks, in place of --target");

/** For `hook install` and `hook uninstall`. They are refused with any other hook. */
export function addServerHookFlags(command: Command): Command {
  const options = [hooksDirOption(), ...(command.name() === 'install' ? serverOptions() : [])];
  for (const option of options) command.addOption(option.helpGroup(`For ${SERVER_HOOK}:`));
  return command.hook('preAction', () => {
    const typed = options.find((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
    if (typed && command.args[0] !== SERVER_HOOK)
      throw new SecretscanError('usage', `${typed.long} goes only with the ${SERVER_HOOK} hook`);
  });
}

export function addPreReceiveCommand(program: Command, finish: Finish): void {
  const command = program.command(SERVER_HOOK);
  for (const option of serverOptions()) command.addOption(option);
  command
    .description("scan what a push brings to a server; the server's hook runs this")
    .option('--scanners <names>', 'scanners to run, separated by commas (default: builtin)', commaList)
    .action(async () => {
      const flags: PreReceiveOptions & { readonly failOn: FailOn } = command.optsWithGlobals();
      const input = await readHookInput(true);
      if (input === undefined)
        throw new SecretscanError('usage', `git runs this command; set it up with: hook install ${SERVER_HOOK}`);
      const scan = await (await import('../commands/pre-receive/index.js')).preReceive(input, flags, printNotice);
      if (!scan) return;
      const { report, hasBrokenConfig } = scan;
      const exitCode = exitCodeOf(report.verdict, flags.failOn);
      const { renderForPusher } = await import('../report/pusher.js');
      await printResult(
        renderForPusher(report, { isRefused: exitCode !== 0, hasBrokenConfig, strict: flags.strict === true }),
      );
      finish(exitCode);
    });
}
