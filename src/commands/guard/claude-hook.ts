import { answerClaudeHook } from '../../guard/adapters/claude-hook.js';
import { GuardError, toGuardError } from '../../guard/failure.js';
import { MAX_REQUEST_BYTES } from '../../guard/limits.js';
import { type GuardOptions, invalid } from '../../guard/values/options.js';

/** The only exit code on which Claude Code stops. Our usual 4 would let an unchecked call through. */
const EXIT_STOP = 2;

async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of process.stdin) {
    length += chunk.length;
    if (length > MAX_REQUEST_BYTES)
      throw new GuardError('payload_too_large', `the input is over ${MAX_REQUEST_BYTES} bytes`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function readFlag(names: string | true | undefined): GuardOptions {
  if (names === undefined) return {};
  const secretTypes = names === true ? null : names.match(/[^\s,]+/g);
  if (!secretTypes) throw invalid('--secret-types takes names separated by commas');
  return { secretTypes };
}

/** Resolves to the exit code. */
export async function runClaudeHook(
  secretTypes: string | true | undefined,
  unknownArguments: readonly string[],
): Promise<number> {
  try {
    if (unknownArguments.length > 0) throw invalid('the only option of claude-hook is --secret-types');
    const { reply, notice } = answerClaudeHook(await readInput(), readFlag(secretTypes));
    if (reply) process.stdout.write(`${JSON.stringify(reply)}\n`);
    if (notice) process.stderr.write(`secretscan: ${notice}\n`);
    return 0;
  } catch (error) {
    process.stderr.write(`secretscan: blocked, unchecked for secrets: ${toGuardError(error).message}\n`);
    return EXIT_STOP;
  }
}
