/** Claude Code in print mode, as a plain model: no tools, hooks, MCP servers, settings or attachments. */

import * as z from 'zod';
import { parseJson } from '../system/text.js';
import { CallFailure, kindOfStatus, type ModelBackend, type ModelRequest, type Usage } from './backend.js';
import { type ClaudeInput, type ClaudeOutput, runClaude } from './claude-process.js';

const CHECK_MS = 15_000;
/** The first that has all of `SEALED`. */
const FIRST_SEALED_RELEASE = '2.1.169';
const SEALED = [
  ['--safe-mode'],
  ['--tools', ''],
  ['--setting-sources', ''],
  ['--strict-mcp-config'],
  ['--disable-slash-commands'],
  ['--no-session-persistence'],
].flat();
const NOT_LOGGED_IN = /^(?:not logged in|invalid api key)|run \/login/i;

const tokens = z.number().nonnegative().catch(0);
const resultSchema = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  is_error: z.boolean().optional(),
  result: z.string().nullish(),
  structured_output: z.unknown().optional(),
  stop_reason: z.string().nullish(),
  api_error_status: z.number().nullish(),
  total_cost_usd: z.number().nonnegative().optional().catch(undefined),
  usage: z
    .object({
      input_tokens: tokens,
      cache_creation_input_tokens: tokens,
      cache_read_input_tokens: tokens,
      output_tokens: tokens,
    })
    .nullish(),
});
type Result = z.infer<typeof resultSchema>;

function isTooOld(version: string): boolean {
  const release = /^\d+\.\d+\.\d+/.exec(version)?.[0];
  return release !== undefined && release.localeCompare(FIRST_SEALED_RELEASE, 'en', { numeric: true }) < 0;
}

/** Why this `claude` cannot review, if that can be told without a call. */
export async function whyUnusable(program: string): Promise<string | undefined> {
  const run = (...args: string[]): Promise<ClaudeOutput | undefined> =>
    runClaude(program, args, { stdin: '' }, AbortSignal.timeout(CHECK_MS)).catch(() => undefined);
  // An old release has no `auth` command, and would send those words to its model as a prompt.
  if (isTooOld((await run('--version'))?.stdout ?? '')) return `claude is older than ${FIRST_SEALED_RELEASE}`;
  return (await run('auth', 'status'))?.exitCode === 0 ? undefined : 'claude is not logged in';
}

function argumentsOf({ model, schema }: ModelRequest): string[] {
  return ['-p', '--output-format', 'json', ...SEALED, '--model', model, '--json-schema', JSON.stringify(schema)];
}

const inputOf = ({ system, user }: ModelRequest): ClaudeInput => ({ system, stdin: user });

function readResult({ stdout, stderr, exitCode }: ClaudeOutput): Result {
  // A user's verbose setting makes the output a list that ends with the result.
  const { data } = resultSchema.safeParse([parseJson(stdout)].flat().at(-1));
  if (data) return data;
  if (/unknown option/i.test(stderr))
    throw new CallFailure('unavailable', 'this claude is too old to run without tools and hooks; update it');
  if (NOT_LOGGED_IN.test(stdout) || NOT_LOGGED_IN.test(stderr))
    throw new CallFailure('unavailable', 'claude is not logged in');
  throw new CallFailure('transient', `claude gave no result (exit code ${exitCode ?? 'none'})`);
}

function failureOf({ subtype, result, api_error_status: status }: Result): CallFailure {
  if (NOT_LOGGED_IN.test(result ?? '')) return new CallFailure('unavailable', 'claude is not logged in');
  if (subtype === 'error_max_structured_output_retries')
    return new CallFailure('unusable', 'the reply did not follow the schema');
  return new CallFailure(status ? kindOfStatus(status) : 'transient', `claude failed (${result || subtype})`);
}

export class ClaudeBackend implements ModelBackend {
  readonly #program: string;

  constructor(program: string) {
    this.#program = program;
  }

  serialise(request: ModelRequest): string {
    return JSON.stringify({ arguments: argumentsOf(request), ...inputOf(request) });
  }

  async send(request: ModelRequest, signal: AbortSignal, onUsage: (usage: Usage) => void): Promise<string> {
    const output = await runClaude(this.#program, argumentsOf(request), inputOf(request), signal);
    const result = readResult(output);
    const { usage } = result;
    onUsage({
      inputTokens: usage ? usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens : 0,
      outputTokens: usage?.output_tokens ?? 0,
      costUsd: result.total_cost_usd,
    });
    if (result.is_error || result.subtype !== 'success' || output.exitCode !== 0) throw failureOf(result);
    if (result.stop_reason === 'max_tokens') throw new CallFailure('unusable', 'the reply was cut off');
    return result.structured_output ? JSON.stringify(result.structured_output) : (result.result ?? '');
  }
}
