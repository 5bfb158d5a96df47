// Writes the JSON Schema of .secretscan.toml, for editors.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { settingsSchema } from '../src/config/settings-schema.js';

export const SCHEMA_FILE = fileURLToPath(new URL('../specs/settings.schema.json', import.meta.url));

export const settingsJsonSchema = (): object => ({
  title: 'secretscan settings',
  ...z.toJSONSchema(settingsSchema, { io: 'input', target: 'draft-7' }),
});

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(SCHEMA_FILE, `${JSON.stringify(settingsJsonSchema(), undefined, 2)}\n`);
