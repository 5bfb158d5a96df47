/** Reads a value once, into a tree that matching, exclusion and redaction share. */

import type { Span } from '../detect/spans.js';
import { GuardError } from '../failure.js';
import { Budget, checkDepth } from '../limits.js';

/** A string to scan, and what was found in it. */
export interface Field {
  text: string;
  readonly spans: Span[];
}

/** The root, an array item or a property. */
export interface Entry {
  readonly parent: Entry | undefined;
  readonly key: string | number | undefined;
  readonly value: unknown;
  readonly keyField: Field | undefined;
  readonly valueField: Field | undefined;
  children: Entry[] | undefined;
}

const fieldOf = (text: unknown): Field | undefined => (typeof text === 'string' ? { text, spans: [] } : undefined);

/** Refuses a Map, a buffer and the like: their content is in no property, so a walk would pass them unread. */
export function isContainer(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  const tag = Object.prototype.toString.call(value);
  if (tag === '[object Object]' || tag === '[object Array]') return true;
  if (tag === '[object Date]') return false;
  throw new GuardError('normalization_error', 'the value holds a container other than an array or an ordinary object');
}

/** Every entry in document order, the root first. */
export function readEntries(root: unknown): Entry[] {
  const entries: Entry[] = [];
  const budget = new Budget();
  const read = (parent: Entry | undefined, key: Entry['key'], value: unknown, depth: number): Entry => {
    budget.spend(key, value);
    const entry: Entry = {
      parent,
      key,
      value,
      keyField: fieldOf(key),
      valueField: fieldOf(value),
      children: undefined,
    };
    entries.push(entry);
    if (!isContainer(value)) return entry;
    checkDepth(depth + 1);
    entry.children = [];
    for (const [childKey, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      entry.children.push(read(entry, childKey, child, depth + 1));
    }
    return entry;
  };
  read(undefined, undefined, root, 0);
  return entries;
}

export function fieldsOf({ keyField, valueField }: Entry): Field[] {
  return [keyField, valueField].filter((field) => field !== undefined);
}
