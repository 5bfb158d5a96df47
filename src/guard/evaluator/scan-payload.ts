/** The work of one evaluation: exclude, measure, scan. */

import { DEFAULT_TYPES } from '../detect/secret-types.js';
import { type Entry, type Field, readEntries } from '../values/entries.js';
import { listMatches, type SecretMatch } from '../values/find.js';
import { markSecrets } from '../values/mark.js';
import { selectTypes } from '../values/options.js';
import type { Settings } from './config.js';
import type { Finding } from './evaluation.js';
import { blankExcluded } from './exclusion.js';
import { checkSize, type Payload } from './normalize.js';
import { findingTypeOf } from './plugins.js';

const jsonBytes = (text: unknown): number => Buffer.byteLength(JSON.stringify(text));
const blankedFrom = (field: Field | undefined, original: unknown): number =>
  field && field.text !== original ? jsonBytes(original) - jsonBytes(field.text) : 0;

function bytesLeft(payload: Payload, entries: readonly Entry[]): number {
  const rootText = entries[0]?.valueField?.text;
  if (rootText !== undefined) return Buffer.byteLength(rootText);
  return entries.reduce(
    (left, { key, keyField, value, valueField }) => left - blankedFrom(keyField, key) - blankedFrom(valueField, value),
    Buffer.byteLength(payload.text),
  );
}

function byLine(text: string, matches: readonly SecretMatch[]): Finding[] {
  let line = 1;
  let nextBreak = text.indexOf('\n');
  return matches.map(({ type, start }) => {
    for (; nextBreak >= 0 && nextBreak < start; nextBreak = text.indexOf('\n', nextBreak + 1)) line++;
    return { type: findingTypeOf(type), line_number: line };
  });
}

export function scanPayload(payload: Payload, settings: Settings): Finding[] {
  const isStructure = payload.type === 'dict' || payload.type === 'list';
  const entries = readEntries(isStructure ? JSON.parse(payload.text) : payload.text);
  if (settings.excludeLines.length > 0) {
    blankExcluded(entries, settings.excludeLines);
    checkSize(bytesLeft(payload, entries), settings);
  }
  markSecrets(entries, { types: settings.types ? selectTypes(settings.types) : DEFAULT_TYPES });
  const matches = listMatches(entries);
  if (!isStructure) return byLine(entries[0]?.valueField?.text ?? '', matches);
  return matches.map(({ type, path }) => ({ type: findingTypeOf(type), json_pointer: path }));
}
