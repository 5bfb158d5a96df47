/** OpenRouter, and any other server that speaks OpenAI's chat completions. */

import OpenAI, { APIError } from 'openai';
import * as z from 'zod';
import { describeCause, errorCode } from '../domain/errors.js';
import { parseJson } from '../system/text.js';
import {
  ANY_MODEL,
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

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming;

const MAX_MODELS_NAMED = 5;
const modelListSchema = z.object({ data: z.array(z.object({ id: z.string() })) });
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
  /** Hosted reasoning models refuse any temperature but their own. */
  #takesTemperature: boolean;
  /** The one model that the server has, once it has refused `ANY_MODEL`. */
  #onlyModel: string | undefined;

  constructor(endpoint: HttpEndpoint) {
    this.#endpoint = endpoint;
    this.#takesTemperature = new URL(endpoint.address).origin !== OPENAI_ORIGIN;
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

  nameOf(model: string): string {
    return model === ANY_MODEL ? (this.#onlyModel ?? model) : model;
  }

  serialise(request: ModelRequest): string {
    return JSON.stringify(this.#body(request));
  }

  async send(request: ModelRequest, signal: AbortSignal, onUsage: (usage: Usage) => void): Promise<string> {
    const body = this.#body(request);
    const response = await this.#client.chat.completions
      .create(body, { signal })
      .asResponse()
      .catch(async (error) => Promise.reject((await this.#adjust(error, body, signal)) ?? this.#failureOf(error)));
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

  #body({ model, system, user, schema }: ModelRequest): Body {
    const steady = this.#takesTemperature ? { temperature: 0 } : {};
    return {
      model: this.nameOf(model),
      messages: [
        { role: 'system', content: system },
        { role: 'user', content: user },
      ],
      response_format: { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } },
      ...(this.#endpoint.backend === 'openrouter' ? OPENROUTER_PARAMETERS : steady),
    };
  }

  /** Mends what we chose and the user did not: the temperature, and the model's name. */
  async #adjust(error: unknown, body: Body, signal: AbortSignal): Promise<CallFailure | undefined> {
    const status = error instanceof APIError ? error.status : undefined;
    if (status === 400 && body.temperature !== undefined) {
      this.#takesTemperature = false;
      return new CallFailure('adjusted', 'the server takes no temperature');
    }
    if (status !== 404 || body.model !== ANY_MODEL) return undefined;
    const names = await this.#listModels(signal);
    if (names.length > 1) {
      const some = names.slice(0, MAX_MODELS_NAMED).join(', ');
      return new CallFailure(
        'unavailable',
        `the server has ${names.length} models, such as ${some}; name one with --model`,
      );
    }
    if (names[0] === undefined || names[0] === ANY_MODEL) return undefined;
    this.#onlyModel = names[0];
    return new CallFailure('adjusted', 'the server wants its model named');
  }

  /** A server that cannot list its models has none to offer. */
  async #listModels(signal: AbortSignal): Promise<string[]> {
    const response = await this.#client.models
      .list({ signal })
      .asResponse()
      .catch(() => undefined);
    const { data: list } = modelListSchema.safeParse(parseJson((await response?.text()) ?? ''));
    return list?.data.map(({ id }) => id) ?? [];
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
