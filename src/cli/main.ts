import { CommanderError } from 'commander';
import { describeCause, errorCode, SecretscanError } from '../domain/errors.js';
import { allowCompilerTuning } from '../system/compiler.js';
import { cleanUpOnSignals } from '../system/shutdown.js';
import { printNotice } from './console.js';
import { EXIT_ERROR } from './exit-codes.js';
import { createProgram } from './program.js';

function report(error: unknown): number {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return 0;
    // With no command, the help has been printed already.
    if (error.code !== 'commander.help') printNotice(error.message.replace(/^error: /, '').replaceAll('\n', ' '));
  } else if (error instanceof SecretscanError) printNotice(error.message);
  else printNotice(`unexpected error: ${describeCause(error)}`);
  return EXIT_ERROR;
}

/** Runs the command line and resolves to its exit code. */
export async function main(args: readonly string[]): Promise<number> {
  let exitCode = 0;
  let outputError: unknown;
  cleanUpOnSignals();
  allowCompilerTuning();
  process.on('uncaughtException', (error) => process.exit(report(error)));
  // A reader that leaves early, such as `head`, does not change the verdict.
  process.stdout.on('error', (error) => {
    if (errorCode(error) !== 'EPIPE') outputError = error;
  });
  try {
    await createProgram((code) => {
      exitCode = code;
    }).parseAsync(args, { from: 'user' });
    if (outputError) throw new SecretscanError('io', `cannot write to stdout: ${describeCause(outputError)}`);
    return exitCode;
  } catch (error) {
    return report(error);
  }
}
