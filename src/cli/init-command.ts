import { type Command, Option } from 'commander';
import { typedFlags } from './hook-commands.js';
import { commaList } from './parsers.js';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description("set a repository up: import other tools' settings, scan, offer a baseline and install the hook")
    .option('-y, --yes', 'answer yes to each question')
    .option('--no-baseline', 'waive nothing that the scan shows')
    .option('--no-hook', 'install no hook')
    .addOption(new Option('--ci <host>', 'also write the file that makes CI scan').choices(['github', 'gitlab']))
    .option('--scanners <names>', 'scanners to run (default: builtin and those on PATH)', commaList)
    .option('--target <path>', 'the repository', '.')
    .action(async (_, command: Command) => {
      const hookFlags = [...typedFlags(program), ...typedFlags(command)];
      await (await import('./init-steps.js')).runInit(command.optsWithGlobals(), hookFlags);
    });
}
