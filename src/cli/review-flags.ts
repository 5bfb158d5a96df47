/** Each flag's camel-case name is a key of `ReviewOptions`. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import { BACKENDS, REVIEW_DEFAULTS, REVIEW_MODES } from '../domain/review.js';
import { commaList, wholeNumber } from './parsers.js';

/** An unset variable in a script gives an empty value, which must not quietly select a default. */
function filledIn(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('It must not be empty.');
  return value.trim();
}

/** Accepted before or after the command. */
export function addBackendFlags(program: Command): Command {
  const { retries, modelTimeout } = REVIEW_DEFAULTS;
  return program
    .addOption(
      new Option(
        '--backend <name>',
        'who reviews (default: $SECRETSCAN_BACKEND, else claude if logged in, else offline)',
      ).choices(BACKENDS),
    )
    .option('--claude-bin <path>', 'the Claude Code program (default: claude on PATH)', filledIn)
    .option('--base-url <url>', 'an OpenAI-compatible server, such as http://localhost:8080/v1', filledIn)
    .option('--model <name>', 'the model that votes, debates and answers', filledIn)
    .option(
      '--cheap-model <name>',
      'the model that picks lenses and reads policies and notes (default: --model)',
      filledIn,
    )
    .option('--retries <n>', 'further tries after a failed call or an unusable reply', wholeNumber(0), retries)
    .option('--model-timeout <seconds>', 'the time that one call may take', wholeNumber(1), modelTimeout);
}

export function addReviewFlags(command: Command): Command {
  const { maxRounds, concurrency, maxCalls } = REVIEW_DEFAULTS;
  return command
    .addOption(
      new Option(
        '--review <mode>',
        'ask a model for the whole panel only on doubt, or always (default: adaptive)',
      ).choices(REVIEW_MODES),
    )
    .option('--lenses <ids>', 'use these optional lenses on every secret, separated by commas', commaList)
    .option('--max-rounds <n>', 'rounds of debate', wholeNumber(0), maxRounds)
    .option('--concurrency <n>', 'model calls under way at once', wholeNumber(1), concurrency)
    .option('--max-calls <n>', 'model calls in all; the offline reviewer takes what is left', wholeNumber(0), maxCalls)
    .option('--no-cache', "neither read nor store the model's answers")
    .option('--dump-prompts <folder>', 'keep a copy of each request that is sent to a model', filledIn);
}
