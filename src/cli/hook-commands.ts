/** The commands that put secretscan into git's hooks and take it out. */

import { Argument, type Command } from 'commander';
import { keptFile } from '../commands/hook/framework.js';
import type { HookChange } from '../commands/hook/install.js';
import { HOOKS, type Hook, SERVER_HOOK } from '../commands/hook/script.js';
import type { ServerHookOptions } from '../commands/pre-receive/install.js';
import { SecretscanError } from '../domain/errors.js';
import { plainLine } from '../report/escape.js';
import { printNotice, printResult } from './console.js';
import { commaList } from './parsers.js';
import { addServerHookFlags } from './pre-receive-command.js';
import { shownPath } from './shown-path.js';

export function printChange({ path, outcome }: HookChange): Promise<void> {
  const shown = shownPath(path);
  const line = {
    created: `Installed ${shown}.`,
    added: `Added secretscan to ${shown}; the rest of that hook runs after it.`,
    wrapped: `Installed ${shown}; the hook that was there is now ${keptFile(shown)}.`,
    updated: `Updated ${shown}.`,
    unchanged: `Already installed in ${shown}.`,
    removed: `Removed secretscan from ${shown}.`,
  }[outcome];
  return printResult(`${plainLine(line)}\n`);
}

/** These say where the hook goes, or are for `init`. */
const NOT_REPEATED = ['target', 'hooksDir', 'global', 'yes', 'ci', 'baseline', 'hook'];

type HookFlags = ServerHookOptions & { readonly global?: true };

/** The flags that were typed, as the hook must repeat them. */
export function typedFlags(command: Command): string[] {
  return command.options
    .filter(
      (option) =>
        command.getOptionValueSource(option.attributeName()) === 'cli' &&
        !NOT_REPEATED.includes(option.attributeName()),
    )
    .map((option) =>
      option.required ? `${option.long}=${command.getOptionValue(option.attributeName())}` : `${option.long}`,
    );
}

function checkGlobal(name: Hook | undefined, { global }: HookFlags): void {
  if (global && name === SERVER_HOOK)
    throw new SecretscanError('usage', `--global is not for ${SERVER_HOOK}; give --hooks-dir`);
}

async function uninstall(name: Hook | undefined, options: HookFlags): Promise<HookChange[]> {
  checkGlobal(name, options);
  const { uninstallServerHook } = await import('../commands/pre-receive/install.js');
  if (name === SERVER_HOOK) return uninstallServerHook(options);
  if (options.global) return (await import('../commands/hook/global.js')).uninstallGlobalHooks(name);
  const { uninstallHooks } = await import('../commands/hook/install.js');
  const changes = await uninstallHooks(name, { ...options, onNotice: printNotice });
  return name ? changes : [...changes, ...(await uninstallServerHook(options))];
}

export function addHookCommands(program: Command): void {
  const hook = program.command('hook').description('install, check or uninstall the git hooks');
  const which = (): Argument => new Argument('[hook]').choices([...HOOKS, SERVER_HOOK]);
  addServerHookFlags(hook.command('install'))
    .description('scan each push, or each commit; global flags given here are kept in the hook')
    .addArgument(which().default('pre-push'))
    .option('--scanners <names>', 'scanners for the hook to run (default: builtin and those on PATH)', commaList)
    .option('--global', "for all your repositories; each one's own hooks still run")
    .option('--target <path>', 'the repository', '.')
    .action(async (name: Hook, options: HookFlags, command: Command) => {
      const { target, global } = options;
      checkGlobal(name, options);
      const installHook = global
        ? (await import('../commands/hook/global.js')).installGlobalHook
        : (await import('../commands/hook/install.js')).installHook;
      const flags = [...typedFlags(program), ...typedFlags(command)];
      if (name === SERVER_HOOK)
        return printChange(
          await (await import('../commands/pre-receive/install.js')).installServerHook(flags, options),
        );
      const { describeReviewer } = await import('../commands/hook/reviewer.js');
      const reviewer = await describeReviewer(target ?? '.', program.opts());
      const change = await installHook(name, flags, { target, onNotice: printNotice });
      await printChange(change);
      if (change.outcome !== 'unchanged') await printResult(`${plainLine(reviewer)}\n`);
    });
  addServerHookFlags(hook.command('uninstall'))
    .description('take secretscan out of one hook, or all')
    .addArgument(which())
    .option('--global', 'the hooks for all your repositories')
    .option('--target <path>', 'the repository', '.')
    .action(async (name: Hook | undefined, options: HookFlags) => {
      const changes = await uninstall(name, options);
      for (const change of changes) await printChange(change);
      if (changes.length === 0) await printResult('No hook of secretscan is installed.\n');
    });
  hook
    .command('status')
    .description('say what protects this clone, and who reviews')
    .option('--target <path>', 'the repository', '.')
    .action(async ({ target = '.' }: HookFlags) =>
      printResult(await (await import('./hook-status.js')).describeStatus(target)),
    );
}
