/** Puts a question about many items to a model: from the cache where it can, else in batches, and checks each answer. */

import * as z from 'zod';
import { type Masked, type Masker, masked } from '../../domain/masked.js';
import type { Cache } from '../../llm/cache.js';
import type { ModelClient } from '../../llm/client.js';
import { parseJson } from '../../system/text.js';
import { encode, paragraphs, REPLY_RULE, UNTRUSTED_RULE, untrustedBlock } from './prompt.js';
import { type Checked, type Question, replySchema } from './question.js';

const systemOf = (instructions: Masked): Masked => paragraphs(UNTRUSTED_RULE, REPLY_RULE, instructions);

const FENCED = /^```(?:json)?\s*\n([\s\S]*)\n```$/;
const ENTRIES = z.record(z.string(), z.unknown());
/** Where no server enforces the schema, a model may put its entries under "items", as the question has them. */
const REPLY = z
  .strictObject({ items: ENTRIES })
  .transform(({ items }) => items)
  .or(ENTRIES);

/** JSON is never fished out of prose, where it could be something that the model only quotes. */
function entriesOf(reply: string, keys: readonly string[]): Record<string, unknown> | string {
  const text = reply.trim();
  if (text === '') return 'the reply was empty';
  const { data } = REPLY.safeParse(parseJson(FENCED.exec(text)?.[1] ?? text));
  if (!data) return 'the reply was not one JSON object and nothing else';
  return Object.keys(data).every((key) => keys.includes(key)) ? data : 'the reply had an id that was not asked about';
}

export class BatchedModelClient {
  cacheHits = 0;
  /** Why questions went without a usable answer. A cause may hold a server's words, unmasked. */
  readonly failures = new Set<string>();
  readonly client: ModelClient;
  readonly #cache: Cache;
  readonly #address: string;
  readonly #masker: Masker;

  constructor(client: ModelClient, cache: Cache, address: string, masker: Masker) {
    this.client = client;
    this.#cache = cache;
    this.#address = address;
    this.#masker = masker;
  }

  /** An item that is missing from the result got no answer, and `failures` says why. */
  async ask<Given, Answer extends Given>(
    question: Question<Given, Answer>,
    model: string,
  ): Promise<Map<string, Answer>> {
    const { background, items, batchSize } = question;
    const system = systemOf(question.instructions);
    const cacheKey = (key: string): unknown => [this.#address, model, system, background, key, items.get(key)];
    const answers = new Map<string, Answer>();
    const schema = question.schema([]);
    for (const key of items.keys()) {
      const cached = schema.safeParse(this.#cache.get(cacheKey(key)));
      if (cached.success) answers.set(key, this.#check(question, cached.data, key).answer);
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

  #check<Given, Answer extends Given>(question: Question<Given, Answer>, given: Given, key: string): Checked<Answer> {
    const { instructions, background, items } = question;
    const shown = paragraphs(instructions, encode([background, this.#masker.maskName(key), items.get(key)]));
    return question.check(given, key, (text) => this.#masker.text(text.trim(), shown));
  }

  /** Each further try is only about the items that still lack a sound answer. */
  async #askBatch<Given, Answer extends Given>(
    question: Question<Given, Answer>,
    model: string,
    keys: readonly string[],
    keep: (key: string, checked: Checked<Answer>) => void,
  ): Promise<void> {
    const { task, background, items } = question;
    let pending = keys;
    const take = (key: string, entry: unknown): string | undefined => {
      if (entry === undefined) return 'the reply left out an id';
      const parsed = question.schema(pending).safeParse(entry);
      if (!parsed.success) return 'the reply did not follow the schema';
      const checked = this.#check(question, parsed.data, key);
      keep(key, checked);
      return checked.flaw;
    };
    const failure = await this.client.converse({
      model,
      request: (complaint) => ({
        task,
        system: systemOf(question.instructions),
        user: paragraphs(
          untrustedBlock(
            background,
            pending.map((key) => [this.#masker.maskName(key), items.get(key)]),
          ),
          complaint !== undefined && masked`An earlier try could not be used: ${this.#masker.maskName(complaint)}.`,
          masked`Now answer as the system message says.`,
        ),
        schema: replySchema(question.schema(pending), pending),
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
