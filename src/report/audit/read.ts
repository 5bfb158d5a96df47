/** Reads an `audit.json`, to compare with it or to merge it. */
import { constants } from 'node:buffer';
import * as z from 'zod';
import { validate } from '../../config/toml.js';
import { AUDIT_SCHEMA_VERSION, type Audit } from '../../domain/audit.js';
import { SecretscanError } from '../../domain/errors.js';
import { SEVERITIES } from '../../domain/review.js';
import { parseJson, readTextFile } from '../../system/text.js';

export const AUDIT_FILE = 'audit.json';

const WHAT = 'the audit';
const MAX_SHARDS = 10_000;
const hex = z.string().regex(/^[0-9a-f]{1,64}$/, 'it is not hexadecimal');
const texts = z.array(z.string());
const outcome = { verdict: z.enum(['PASS', 'WARN', 'BLOCK']), complete: z.boolean(), gaps: texts };

/** What merging and comparing rely on. The rest is passed on as it is. */
const auditSchema = z.object({
  ...outcome,
  startedAt: z.iso.datetime(),
  durationMs: z.number(),
  keyId: hex,
  shard: z.object({ index: z.int().positive(), count: z.int().positive().max(MAX_SHARDS), listId: hex }).optional(),
  repositories: z.array(z.object({ ...outcome, name: z.string(), error: z.string().optional() })),
  findings: z.array(
    z.object({
      id: hex,
      fingerprint: hex,
      title: z.string(),
      status: z.enum(['CONFIRMED', 'UNCERTAIN', 'MERGED', 'WAIVED']),
      severity: z.enum(SEVERITIES),
      sources: texts,
      facts: z.array(z.object({ id: z.string() })),
      locations: z.array(z.object({ repository: z.string(), path: z.string(), line: z.int() })).min(1),
    }),
  ),
});

export function readAudit(path: string): Audit {
  const data = parseJson(readTextFile(path, WHAT, constants.MAX_STRING_LENGTH)) as Audit | undefined;
  const refuse = (cause: string): SecretscanError =>
    new SecretscanError('config', `cannot use ${WHAT} ${path}: ${cause}`);
  if (!data) throw refuse('it is not valid JSON, and may be cut short');
  if (data.schemaVersion > AUDIT_SCHEMA_VERSION) throw refuse('it is from a newer secretscan');
  if (data.schemaVersion !== AUDIT_SCHEMA_VERSION) throw refuse('secretscan did not write it');
  validate(data, auditSchema, WHAT, path);
  return data;
}
