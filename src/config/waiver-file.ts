/** The text of `.secretscan-waivers.toml`. */
import { stringify } from 'smol-toml';
import * as z from 'zod';
import { SecretscanError } from '../domain/errors.js';
import { dayOf, isDay, type Waiver } from '../domain/waiver.js';
import type { RepositoryFile } from '../system/git/repository-files.js';
import { parseToml, validate } from './toml.js';

const VERSION = 1;
const WHAT = 'the waiver file';
const HEADER = `# Written by \`secretscan waive\`; commit it. Each entry is bound to a value, not to a place.
# Delete an entry to withdraw it. Comments are not kept.
`;

const digest = z.string().regex(/^(?:sha256|scrypt):[0-9a-f]{16}:[0-9a-f]{32}$/, 'it is not a digest that waive wrote');
const day = z.preprocess(
  (value) => (value instanceof Date ? dayOf(value) : value),
  z.string().refine(isDay, 'use a date such as "2030-01-31"'),
);

/** In the order in which the keys are written. */
const waiverShape = {
  path: z.string(),
  rule: z.string().min(1),
  id: z.string().optional(),
  reason: z.string().trim().min(1, 'give a reason'),
  created: day,
  expires: day.optional(),
  rotated: z.boolean().optional(),
  fixture: z.boolean().optional(),
  within: z.array(z.string().min(1)).optional(),
  history: z.boolean().optional(),
  scanner: z.string().optional(),
  length: z.int().positive().optional(),
  batch: digest.optional(),
  digest,
};

const waiverSchema = z
  .strictObject(waiverShape)
  .refine((waiver) => waiver.length !== undefined || !waiver.digest.startsWith('scrypt:'), "missing key 'length'");
const fileSchema = z.strictObject({ version: z.literal(VERSION), waivers: z.array(waiverSchema).default([]) });

export function parseWaivers({ text, name }: RepositoryFile): Waiver[] {
  if (/^<{7} /m.test(text)) {
    throw new SecretscanError('config', `${WHAT} ${name} has a merge conflict; keep the entries of both sides`);
  }
  const data = parseToml(text, z.looseObject({ version: z.int() }), WHAT, name);
  if (data.version > VERSION) {
    const cause = `it is version ${data.version}, from a newer secretscan; this one reads version ${VERSION}`;
    throw new SecretscanError('config', `cannot use ${WHAT} ${name}: ${cause}`);
  }
  return validate(data, fileSchema, WHAT, name).waivers;
}

/** The same waivers always give the same text, so a diff shows only what was decided. */
export function renderWaivers(waivers: readonly Waiver[]): string {
  const keyOf = ({ path, rule, digest }: Waiver): string => `${path}\0${rule}\0${digest}`;
  const keys = Object.keys(waiverShape) as (keyof Waiver)[];
  const entries = waivers
    .toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)))
    .map((waiver) => Object.fromEntries(keys.map((key) => [key, waiver[key]])))
    .map((entry) => `\n[[waivers]]\n${stringify(entry).trimEnd()}\n`);
  return `${HEADER}version = ${VERSION}\n${entries.join('')}`;
}
