/** A question about many items, and the schema of the reply to it. */
import * as z from 'zod';
import type { Masked, MaskedData } from '../../domain/masked.js';

export interface Checked<Answer> {
  /** With its text masked, and without any evidence that code could not find. */
  readonly answer: Answer;
  /** Why it should be asked again. If no try is better, it stands, and the review is incomplete. */
  readonly flaw?: string;
}

/** `Given` is an answer as the model wrote it. A checked answer has the same shape, so that it can be cached. */
export interface Question<Given, Answer extends Given = Given> {
  readonly task: string;
  /** What other questions share comes first, so that a provider can reuse its work on that part. */
  readonly instructions: Masked;
  readonly background: MaskedData;
  readonly items: ReadonlyMap<string, MaskedData>;
  readonly batchSize: number;
  /** Of the answer about one item. `batch` has the keys that are sent together. */
  schema(batch: readonly string[]): z.ZodType<Given>;
  /** `mask` is for the model's own words. */
  check(given: Given, key: string, mask: (text: string) => Masked): Checked<Answer>;
}

/** Some servers refuse a schema that has `maxLength` or `maxItems`, so a limit is put in words, and code crops. */
export const prose = (maxLength: number): z.ZodString => z.string().describe(`At most ${maxLength} characters.`);

/** A key for each item makes a server that enforces the schema answer them all. */
export function replySchema(answer: z.ZodType, keys: readonly string[]): Record<string, unknown> {
  const { $schema: _, ...definition } = z.toJSONSchema(answer, { target: 'draft-7' });
  return {
    type: 'object',
    properties: Object.fromEntries(keys.map((key) => [key, { $ref: '#/definitions/answer1' }])),
    required: keys,
    additionalProperties: false,
    // A strict schema may have no optional field.
    definitions: { answer1: { ...definition, required: Object.keys(definition.properties ?? {}) } },
  };
}
