import type { Command } from 'commander';
import { SecretscanError } from '../domain/errors.js';
import { printResult } from './console.js';
import { commaList } from './parsers.js';
import { type ScanFlags, scanOptionsOf } from './scan-flags.js';

async function runFix(names: string[], { yes, ...flags }: ScanFlags & { readonly yes?: true }): Promise<void> {
  const fix = await (await import('../commands/fix/index.js')).prepareFix(names, scanOptionsOf(flags));
  if (!fix) return printResult('Nothing to fix: the commits that no remote has add no secret.\n');
  const { renderFixed, renderFixPlan } = await import('../report/terminal/fix-plan.js');
  await printResult(renderFixPlan(fix.plan));
  if (!yes) {
    const { canAsk, confirm } = await import('./prompts.js');
    if (!canAsk()) throw new SecretscanError('usage', 'nothing was changed; to carry out this plan, give --yes');
    if (!(await confirm('\nRewrite?', 'no'))) return printResult('Nothing was changed.\n');
  }
  await fix.apply();
  await printResult(renderFixed(fix.plan));
}

export function addFixCommand(program: Command): void {
  program
    .command('fix')
    .description('replace the secrets in the commits that no remote has')
    .argument('[id...]', 'only these findings and files (default: all that block or warn)')
    .option('-y, --yes', 'carry out the plan without asking')
    .option('--target <path>', 'the repository', '.')
    .option('--settings <file>', "a settings file to use in place of the repository's")
    .option('--scanners <names>', 'scanners to run (default: builtin and those on PATH)', commaList)
    .action((names: string[], _, command: Command) => runFix(names, command.optsWithGlobals()));
}
