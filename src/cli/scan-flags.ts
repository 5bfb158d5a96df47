/** The flags of every command that scans, and their translation into options. */

import { type Command, Option } from 'commander';
import type { ScanOptions } from '../pipeline/index.js';
import { commonFolder } from '../system/git/several-targets.js';
import { createProgressBar, printNotice } from './console.js';
import type { FailOn } from './exit-codes.js';
import { commaList } from './parsers.js';
import { addReviewFlags } from './review-flags.js';

export interface ScanFlags extends Omit<ScanOptions, 'scope'> {
  readonly failOn: FailOn;
  readonly verbose?: boolean;
}

export function addScopeFlags(command: Command): Command {
  return command
    .addOption(new Option('--staged', 'scan what the index would commit').conflicts(['range', 'history']))
    .addOption(new Option('--range <A..B>', 'scan what these commits add').conflicts('history'))
    .option('--history', 'scan everything that any ref reaches')
    .option('--include-ignored', 'also scan files that git ignores');
}

/** Takes every `--target`, and the command's arguments too if they are paths. */
function gatherTargets(command: Command): void {
  const flags: string[] = [];
  command.on('option:target', (path: string) => flags.push(path));
  command.hook('preAction', () => {
    const paths = [...flags, ...(command.registeredArguments[0]?.name() === 'path' ? command.args : [])];
    if (paths.length > 0)
      command.setOptionValueWithSource('target', paths.length > 1 ? commonFolder(paths) : paths[0], 'cli');
    if (paths.length > 1) command.setOptionValue('paths', paths);
  });
}

export function addScanFlags(command: Command, outHelp = 'where reports go (default: runs)'): Command {
  gatherTargets(command);
  return addReviewFlags(command)
    .option('--target <path>', 'a folder or file to scan, or - for standard input; give it again for more', '.')
    .option('--no-containers', 'do not look inside archives, documents, databases and compiled files')
    .option('--out <folder>', outHelp)
    .option('--spec <file>', 'lenses and policies, in TOML (default: the bundled spec)')
    .option('--prior <path>', "an earlier round's folder or state.json, to say what became of its secrets")
    .option('--notes <file>', 'what reviewers should know')
    .option(
      '--scanners <names>',
      'scanners to run, separated by commas (default: builtin and those on PATH)',
      commaList,
    )
    .option('--verify', 'let TruffleHog send candidates to their providers to see if they are live')
    .option('--settings <file>', "a settings file to use in place of the repository's")
    .option('--settings-from <rev>', 'take settings, waivers and inline allows from this revision alone')
    .option('--strict', "disregard the repository's settings, waivers and inline allows");
}

export function scanOptionsOf(flags: ScanFlags): ScanOptions {
  return {
    ...flags,
    onNotice: printNotice,
    onProgress: createProgressBar(),
  };
}
