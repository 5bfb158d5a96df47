import { Command, Option } from 'commander';
import { VERSION } from '../system/package.js';
import { FAIL_ON, type Finish } from './exit-codes.js';
import { addFixCommand } from './fix-command.js';
import { addGuardCommands } from './guard-commands.js';
import { addHookCommands } from './hook-commands.js';
import { addInitCommand } from './init-command.js';
import { addReviewCommands } from './review-commands.js';
import { addBackendFlags } from './review-flags.js';
import { addScanCommands } from './scan-commands.js';
import { addWaiveCommand } from './waive-command.js';

const EXIT_CODES_HELP = `
Exit codes: 0 PASS (or a verdict below --fail-on), 2 WARN, 3 BLOCK, 4 error.`;

export function createProgram(finish: Finish): Command {
  // Commands inherit these settings only if they are made after them.
  const program = new Command('secretscan')
    .description('Stops a credential from being pushed, without crying wolf.')
    .version(VERSION)
    .exitOverride()
    // Commander's errors repeat arguments, so we print them ourselves, through the masker.
    .configureOutput({ outputError: () => {} })
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('afterAll', EXIT_CODES_HELP)
    .addOption(
      new Option('--fail-on <verdict>', 'the lowest verdict that exits non-zero').choices(FAIL_ON).default('block'),
    )
    .option('--verbose', 'list every open finding and location');
  addBackendFlags(program);
  addInitCommand(program);
  addScanCommands(program, finish);
  addHookCommands(program);
  addWaiveCommand(program);
  addFixCommand(program);
  addReviewCommands(program, finish);
  addGuardCommands(program, finish);
  return program;
}
