/** OpenRouter, and any other server that speaks OpenAI's chat completions. */

import OpenAI, { APIError } from 'openai';
import * as z from 'zod';
import { describeCause, errorCode } from '../domain/errors.js';
import { parseJson } from '../system/text.js';
import {
  CallFailure,
  kindOfStatus,
  MAX_TIMEOUT_MS,
  type ModelBackend,
  type ModelRequest,
  type Usage,
} from './backend.js';
import { type HttpEndpoint, OPENAI_ORIGIN } from './endpoint.js';
import { createTransport } from './transport.js';

const OPENROUTER_PARAMETERS = {
  max_tokens: 8192,
  provider: { data_collection: 'deny', require_parameters: true },
  // It would drop the middle of a prompt that does not fit.
  plugins: [{ id: 'context-compression', enabled: false }],
};

const amount = z.number().nonnegative().optional().catch(undefined);
/** A 200 is no promise of a completion, so every part is optional. */
const completionSchema = z.object({
  error: z.unknown().optional(),
  usage: z.object({ prompt_tokens: amount, completion_tokens: amount, cost: amount }).optional().catch(undefined),
  choices: z
    .array(
      z.object({
        error: z.unknown().optional(),
        finish_reason: z.string().nullish(),
        message: z.object({ content: z.string().nullish() }).nullish(),
      }),
    )
    .nullish(),
});

function retryAfterMs(header: string | null | undefined): number | undefined {
  const wait = /^[\d.]+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return wait >= 0 ? wait : undefined;
}

const rootCause = (error: unknown): unknown => (error instanceof Error && error.cause ? rootCause(error.cause) : error);

export class OpenAiBackend implements ModelBackend {
  readonly #endpoint: HttpEndpoint;
  readonly #client: OpenAI;

  constructor(endpoint: HttpEndpoint) {
    this.#endpoint = endpoint;
    // Whatever is left out here, the package reads from the environment.
    this.#client = new OpenAI({
      baseURL: endpoint.address,
      apiKey: 'unused',
      adminAPIKey: null,
      organization: null,
      project: null,
      logLevel: 'off',
      maxRetries: 0,
      timeout: MAX_TIMEOUT_MS,
      fetch: createTransport(endpoint.key),
    });
  }

  serialise(request: ModelRequest): string {
    return JSON.stringify(this.#body(request));
  }

  async send(request: ModelRequest, signal: AbortSignal, onUsage: (usage: Usage) => void): Promise<string> {
    const response = await this.#client.chat.completions
      .create(this.#body(request), { signal })
      .asResponse()
      .catch((error) => Promise.reject(this.#failureOf(error)));
    const { data } = completionSchema.safeParse(parseJson(await response.text()));
    const { prompt_tokens: inputTokens = 0, completion_tokens: outputTokens = 0, cost } = data?.usage ?? {};
    onUsage({ inputTokens, outputTokens, costUsd: cost });
    const choice = data?.choices?.[0];
    const error = data?.error ?? choice?.error;
    if (error) throw new CallFailure('transient', `the server reported an error${this.#detailOf(error)}`);
    if (!choice) throw new CallFailure('transient', 'the server sent no chat completion');
    if (choice.finish_reason !== 'stop') throw new CallFailure('unusable', 'the reply was cut off');
    return choice.message?.content ?? '';
  }

  #body({ model, system, user, schema }: ModelRequest): OpenAI.ChatCompletionCreateParamsNonStreaming {
    const { backend, address } = this.#endpoint;
    // Hosted reasoning models refuse any temperature but their own.
    const steady = new URL(address).origin === OPENAI_ORIGIN ? {} : { temperature: 0 };
    return {
      model,
      messages: [
        { role: 'system', content: system },
        { role: 'user', content: user },
      ],
      response_format: { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } },
      ...(backend === 'openrouter' ? OPENROUTER_PARAMETERS : steady),
    };
  }

  #detailOf(error: unknown): string {
    const message = (error as { message?: unknown } | undefined)?.message ?? error;
    const { key } = this.#endpoint;
    return typeof message === 'string' ? ` (${key ? message.replaceAll(key, '****') : message})` : '';
  }

  #failureOf(error: unknown): CallFailure {
    const cause = rootCause(error);
    if (cause instanceof CallFailure) return cause;
    const { backend, address, key } = this.#endpoint;
    const { host } = new URL(address);
    if (!(error instanceof APIError) || error.status === undefined)
      return new CallFailure(
        'transient',
        `the connection to ${host} failed (${errorCode(cause) ?? describeCause(cause)})`,
      );
    if (error.status === 401) {
      const variable = backend === 'openrouter' ? 'OPENROUTER_API_KEY' : 'SECRETSCAN_API_KEY';
      return new CallFailure(
        'unavailable',
        `${host} ${key ? 'refused the key' : 'wants a key'} (HTTP 401); set ${variable}`,
      );
    }
    const wait = retryAfterMs(error.headers?.get('retry-after'));
    // OpenRouter's 402 is final unless it names a wait.
    const kind = error.status === 402 && wait !== undefined ? 'transient' : kindOfStatus(error.status);
    const hint = error.status === 404 ? '; check --base-url and --model' : '';
    return new CallFailure(kind, `HTTP ${error.status} from ${host}${this.#detailOf(error.error)}${hint}`, wait);
  }
}
