/** Reads what a later command needs of a `state.json`. Its text is not masked: the file may have been edited. */
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { validate } from '../../config/toml.js';
import { SEVERITIES } from '../../domain/review.js';
import { LABELS, SECRET_KINDS } from '../../domain/secret.js';
import { readStateJson, STATE_FILE } from './header.js';

const hex = z.string().regex(/^[0-9a-f]{1,64}$/, 'it is not hexadecimal');
const round = z.int().positive();

const reach = {
  kind: z.enum(['tree', 'staged', 'range', 'push', 'history']),
  within: z.string(),
  includeIgnored: z.literal(true).optional(),
};

const secret = {
  id: hex,
  fingerprint: hex,
  ruleId: z.string(),
  title: z.string(),
  kind: z.enum(SECRET_KINDS),
  label: z.enum(LABELS),
  sources: z.array(z.string()),
  preview: z.string(),
  severity: z.enum(SEVERITIES),
  locations: z
    .array(
      z.object({
        path: z.string(),
        member: z.string().optional(),
        line: z.int(),
        column: z.int(),
        commit: hex.optional(),
      }),
    )
    .min(1),
};

const stateSchema = z.object({
  startedAt: z.string(),
  round,
  keyId: hex.optional(),
  scope: z.object({
    ...reach,
    target: z.string(),
    image: z.string().optional(),
    platform: z.string().optional(),
    range: z.string().optional(),
    objects: z.array(hex).default([]),
    except: z.array(hex).default([]),
  }),
  checks: z.array(z.object({ id: z.string(), status: z.string(), paths: z.array(z.string()) })),
  suppressions: z.object({
    strict: z.boolean(),
    settingsFrom: z.string().optional(),
    settingsFile: z.string().optional(),
  }),
  findings: z.array(
    z.object({
      ...secret,
      status: z.enum(['CONFIRMED', 'UNCERTAIN', 'REJECTED', 'MERGED', 'WAIVED']),
      mergedInto: hex.optional(),
      hardGate: z.boolean().default(false),
      context: z.string().default(''),
      reason: z.string().default(''),
      facts: z.array(z.object({ id: z.string() })),
    }),
  ),
  prior: z.array(
    z.object({
      ...secret,
      status: z.enum(['STILL_OPEN', 'FIXED', 'ROTATED', 'UNKNOWN']),
      finding: hex.optional(),
      seenBy: z.object({ ...reach, round, keyId: hex.optional() }),
    }),
  ),
});

export type State = z.infer<typeof stateSchema> & { readonly path: string };

/** `path` is the file, or the folder that holds it. */
export function readState(path: string): State {
  const file = existsSync(path) && statSync(path).isDirectory() ? join(path, STATE_FILE) : path;
  return { ...validate(readStateJson(file), stateSchema, 'the state file', file), path: file };
}
