import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, it } from 'vitest';
import { SCHEMA_FILE, settingsJsonSchema } from '../../scripts/settings-schema.js';

const shipped = JSON.parse(readFileSync(SCHEMA_FILE, 'utf8'));

it('ships the schema of the present settings', () => {
  expect(shipped, 'run `npx tsx scripts/settings-schema.ts`').toEqual(settingsJsonSchema());
});

it('lets an editor accept good settings and mark a misspelled key', () => {
  const isValid = new Ajv().compile(shipped);
  expect(isValid({ extends: 'a.toml', rules: [{ id: 'a', pattern: 'b' }], allowlists: [{ words: ['c'] }] })).toBe(true);
  expect(isValid({ allowlists: [{ word: ['c'] }] })).toBe(false);
  expect(isValid({ rules: [{ id: 'a' }] })).toBe(false);
});
