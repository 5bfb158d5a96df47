/** Puts a question about many items to a model: from the cache where it can, else in batches, and checks each answer. */

import * as z from 'zod';
import { type Masked, masked } from '../../domain/masked.js';
import type { Cache } from '../../llm/cache.js';
import type { ModelClient } from '../../llm/client.js';
import { parseJson } from '../../system/text.js';
import { type Data, paragraphs, REPLY_RULE, UNTRUSTED_RULE, untrustedBlock, word } from './prompt.js';

export interface Checked<Answer> {
  /** With its text masked, and without any evidence that code could not find. */
  readonly answer: Answer;
  /** Why it should be asked again. If no try is better, it stands, and the review is incomplete. */
  readonly flaw?: string;
}

export interface Question<Answer> {
  readonly task: string;
  readonly instructions: Masked;
  readonly background: Data;
  readonly items: ReadonlyMap<string, Data>;
  readonly batchSize: number;
  /** Of the answer about one item. `batch` has the keys that are sent along with it. */
  schema(key: string, batch: readonly string[]): z.ZodType<Answer>;
  check(answer: Answer, key: string): Checked<Answer>;
}

/** The schema tells a model the length, and an answer that runs over is cropped, not refused. */
export const prose = (maxLength: number): z.ZodString => z.string().meta({ maxLength });

const systemOf = ({ instructions }: Question<unknown>): Masked => paragraphs(instructions, UNTRUSTED_RULE, REPLY_RULE);

const FENCED = /^```(?:json)?\s*\n([\s\S]*)\n```$/;

/** JSON is never fished out of prose, where it could be something that the model only quotes. */
function entriesOf(reply: string, keys: readonly string[]): Record<string, unknown> | string {
  const text = reply.trim();
  if (text === '') return 'the reply was empty';
  const { data } = z.record(z.string(), z.unknown()).safeParse(parseJson(FENCED.exec(text)?.[1] ?? text));
  if (!data) return 'the reply was not one JSON object and nothing else';
  return Object.keys(data).every((key) => keys.includes(key)) ? data : 'the reply had an id that was not asked about';
}

/** A key for each item makes a server that enforces the schema answer them all. Like items share a definition. */
function replySchema(question: Question<unknown>, keys: readonly string[]): Record<string, unknown> {
  const names = new Map<string, string>();
  const definitions: Record<string, unknown> = {};
  const properties = keys.map((key) => {
    const { $schema: _, ...definition } = z.toJSONSchema(question.schema(key, keys), { target: 'draft-7' });
    const name = names.get(JSON.stringify(definition)) ?? `answer${names.size + 1}`;
    names.set(JSON.stringify(definition), name);
    definitions[name] = definition;
    return [key, { $ref: `#/definitions/${name}` }];
  });
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    required: keys,
    additionalProperties: false,
    definitions,
  };
}

export class BatchedModelClient {
  cacheHits = 0;
  /** Why questions went without a usable answer. A cause may hold a server's words, unmasked. */
  readonly failures = new Set<string>();
  readonly client: ModelClient;
  readonly #cache: Cache;
  readonly #address: string;

  constructor(client: ModelClient, cache: Cache, address: string) {
    this.client = client;
    this.#cache = cache;
    this.#address = address;
  }

  /** An item that is missing from the result got no answer, and `failures` says why. */
  async ask<Answer>(question: Question<Answer>, model: string): Promise<Map<string, Answer>> {
    const { background, items, batchSize } = question;
    const system = systemOf(question);
    const cacheKey = (key: string): unknown => [this.#address, model, system, background, key, items.get(key)];
    const answers = new Map<string, Answer>();
    for (const key of items.keys()) {
      const cached = question.schema(key, []).safeParse(this.#cache.get(cacheKey(key)));
      if (cached.success) answers.set(key, cached.data);
    }
    const missing = [...items.keys()].filter((key) => !answers.has(key));
    const batches = Array.from({ length: Math.ceil(missing.length / batchSize) }, (_, index) =>
      missing.slice(index * batchSize, (index + 1) * batchSize),
    );
    this.cacheHits += answers.size;
    this.client.charge(Math.ceil(items.size / batchSize) - batches.length);
    const keep = (key: string, { answer, flaw }: Checked<Answer>): void => {
      answers.set(key, answer);
      if (flaw === undefined) this.#cache.set(cacheKey(key), answer);
    };
    await Promise.all(batches.map((keys) => this.#askBatch(question, model, keys, keep)));
    return answers;
  }

  /** Each further try is only about the items that still lack a sound answer. */
  async #askBatch<Answer>(
    question: Question<Answer>,
    model: string,
    keys: readonly string[],
    keep: (key: string, checked: Checked<Answer>) => void,
  ): Promise<void> {
    const { task, background, items } = question;
    let pending = keys;
    const take = (key: string, entry: unknown): string | undefined => {
      if (entry === undefined) return 'the reply left out an id';
      const parsed = question.schema(key, pending).safeParse(entry);
      if (!parsed.success) return 'the reply did not follow the schema';
      const checked = question.check(parsed.data, key);
      keep(key, checked);
      return checked.flaw;
    };
    const failure = await this.client.converse({
      model,
      request: (complaint) => ({
        task,
        system: systemOf(question),
        user: paragraphs(
          untrustedBlock(
            background,
            pending.map((key) => [key, items.get(key)]),
          ),
          complaint !== undefined && masked`An earlier try could not be used: ${word(complaint)}.`,
          masked`Now answer as the system message says.`,
        ),
        schema: replySchema(question, pending),
      }),
      read: (reply) => {
        const entries = entriesOf(reply, pending);
        if (typeof entries === 'string') return entries;
        const flaws = pending.map((key) => take(key, entries[key]));
        pending = pending.filter((_, index) => flaws[index] !== undefined);
        return flaws.find((flaw) => flaw !== undefined);
      },
    });
    if (failure !== undefined) this.failures.add(failure);
  }
}
