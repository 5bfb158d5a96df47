/** Reads the decisions that a person exported from the HTML report. */
import * as z from 'zod';
import { validate } from '../../config/toml.js';
import { SecretscanError } from '../../domain/errors.js';
import { MAX_CONFIG_BYTES } from '../../domain/limits.js';
import { DECISIONS, type MarksFile } from '../../domain/marks.js';
import { MAX_REASON_LENGTH } from '../../domain/waiver.js';
import type { State } from '../../report/state/read.js';
import { parseJson, readTextFile } from '../../system/text.js';
import { type Choice, choose, type Decision } from './choice.js';

const WHAT = 'the marks file';
const hex = z.string().regex(/^[0-9a-f]{1,64}$/, 'it is not hexadecimal');
const reason = z
  .string()
  .transform((text) => text.trim().replace(/\s+/g, ' '))
  .pipe(z.string().min(1, 'give a reason').max(MAX_REASON_LENGTH));
const fileSchema: z.ZodType<MarksFile> = z.object({
  keyId: hex,
  marks: z.array(z.object({ id: hex, fingerprint: hex, decision: z.enum(DECISIONS), reason })),
});

/** `states` are the reports at hand. One that has the marked secrets says where they were and who found them. */
export function chooseByMarks(path: string, states: readonly State[], expires: string | undefined): Choice {
  const data = parseJson(readTextFile(path, WHAT, 16 * MAX_CONFIG_BYTES));
  if (typeof data !== 'object' || data === null)
    throw new SecretscanError('config', `${WHAT} ${path} is not a JSON object`);
  const { keyId, marks } = validate(data, fileSchema, WHAT, path);
  const decisions = new Map<string, Decision>(
    marks.map(({ fingerprint, decision, reason }) => [
      fingerprint,
      { reason, expires, rotated: decision === 'rotated' || undefined },
    ]),
  );
  const choices = states.map((state) => {
    const marked = state.keyId === keyId ? state.findings.filter(({ fingerprint }) => decisions.has(fingerprint)) : [];
    return choose(state, new Map(marked.map(({ id, fingerprint }) => [id, decisions.get(fingerprint) as Decision])));
  });
  const [best] = choices
    .filter(({ secrets }) => secrets.length > 0)
    .sort((a, b) => b.secrets.length - a.secrets.length);
  const recorded = new Set(best?.secrets.map(({ fingerprint }) => fingerprint));
  const others = marks
    .filter(({ fingerprint }) => !recorded.has(fingerprint))
    .map(({ id, fingerprint }) => ({
      id,
      fingerprint,
      sources: [],
      locations: [],
      decision: decisions.get(fingerprint) as Decision,
    }));
  const ofTree: Choice['state'] = {
    path,
    keyId,
    scope: { kind: 'tree', target: '.', within: '', objects: [], except: [] },
    suppressions: { strict: false },
  };
  return {
    state: best?.state ?? ofTree,
    secrets: [...(best?.secrets ?? []), ...others],
    files: new Map(),
    isFromMarks: true,
  };
}
