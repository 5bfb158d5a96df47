import { byPosition, type Span } from '../detect/spans.js';
import { type Entry, type Field, readEntries } from './entries.js';
import { markSecrets } from './mark.js';
import { type GuardOptions, readOptions } from './options.js';
import { createPointerFinder } from './pointer.js';

export interface SecretMatch {
  readonly type: string;
  /** An RFC 6901 pointer to the string. It stops before any key that looks secret. */
  readonly path: string;
  /** String indices, the end exclusive. */
  readonly start: number;
  readonly end: number;
  /** Present when the offsets are in an object's key and not in a value. */
  readonly inKey?: true;
}

/** Lists what was marked, in document order. `convert` gives the offsets another unit. */
export function listMatches(
  marked: readonly Entry[],
  convert: (text: string, spans: Span[]) => Span[] = (_, spans) => spans,
): SecretMatch[] {
  const withSecrets = marked.filter(({ keyField, valueField }) => keyField?.spans.length || valueField?.spans.length);
  if (withSecrets.length === 0) return [];
  const pointerTo = createPointerFinder(withSecrets);
  return withSecrets.flatMap((entry) => {
    const path = pointerTo(entry);
    const matchesIn = (field: Field | undefined): SecretMatch[] =>
      field
        ? convert(field.text, field.spans.toSorted(byPosition)).map(({ type, start, end }) => ({
            type,
            path,
            start,
            end,
          }))
        : [];
    const inKey = matchesIn(entry.keyField).map((match): SecretMatch => ({ ...match, inKey: true }));
    return [...inKey, ...matchesIn(entry.valueField)];
  });
}

/** Finds the secrets in a string, or in the strings and keys of arrays and objects. No match holds its value. */
export function findSecrets(value: unknown, options: GuardOptions = {}): SecretMatch[] {
  const selection = readOptions(options);
  const entries = readEntries(value);
  markSecrets(entries, selection);
  return listMatches(entries);
}

/** The distinct types of some matches, as a message names them. */
export function listTypes(matches: readonly SecretMatch[]): string {
  return [...new Set(matches.map(({ type }) => type))].join(', ');
}
