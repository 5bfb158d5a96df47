import * as z from 'zod';
import { LABELS } from '../domain/secret.js';
import { type Spec, TOPICS } from '../domain/spec.js';
import { readToml } from './toml.js';

const text = z.string().trim().min(1);

const lensSchema = z.strictObject({
  id: z.string().regex(/^[\w-]{1,64}$/, 'use letters, digits, _ and -'),
  title: text,
  guide: text,
  signal: z.string().default(''),
  persona_name: text.default('reviewer'),
  persona_voice: z.string().default(''),
  tier: z
    .union(
      [
        z.int().positive(),
        z
          .string()
          .regex(/^\s*[1-9]\s*$/)
          .transform(Number),
      ],
      'use a number such as 1 or "1"',
    )
    .default(1),
  always: z.boolean().default(false),
  sees: z.array(z.enum(TOPICS)).optional(),
});

const specSchema = z.strictObject({
  name: text,
  context: z.string().default(''),
  labels: z
    .array(text)
    .min(1)
    .default([...LABELS]),
  required_gitignore_patterns: z.array(text).default([]),
  policy_checklist: z.array(text).default([]),
  lenses: z
    .array(lensSchema)
    .min(1)
    .refine((lenses) => new Set(lenses.map(({ id }) => id)).size === lenses.length, 'two lenses have the same id'),
});

export function readSpec(path: string): Spec {
  return readToml(path, specSchema, 'the spec');
}
