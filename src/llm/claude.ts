/** Claude Code in print mode, as a plain model: no tools, hooks, MCP servers, settings or attachments. */

import * as z from 'zod';
import { parseJson } from '../system/text.js';
import { CallFailure, kindOfStatus, type ModelBackend, type ModelRequest, type Usage } from './backend.js';
import { type ClaudeOutput, runClaude } from './claude-process.js';

const LOGIN_CHECK_MS = 15_000;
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

export async function isLoggedIn(program: string): Promise<boolean> {
  const status = runClaude(program, ['auth', 'status'], '', AbortSignal.timeout(LOGIN_CHECK_MS));
  return status.then(
    ({ exitCode }) => exitCode === 0,
    () => false,
  );
}

function argumentsOf({ model, system, schema }: ModelRequest): string[] {
  const task = ['--model', model, '--system-prompt', system, '--json-schema', JSON.stringify(schema)];
  return ['-p', '--output-format', 'json', ...SEALED, ...task];
}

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
    return JSON.stringify({ arguments: argumentsOf(request), stdin: request.user });
  }

  async send(request: ModelRequest, signal: AbortSignal, onUsage: (usage: Usage) => void): Promise<string> {
    const output = await runClaude(this.#program, argumentsOf(request), request.user, signal);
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
