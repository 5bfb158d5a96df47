/** Turns a payload into text, which is a snapshot, can be measured, and is cheap to hand to a worker. */

import { GuardError } from '../failure.js';
import { Budget, checkDepth } from '../limits.js';
import { isContainer } from '../values/entries.js';
import type { Settings } from './config.js';

/** Python's words, as the hosts that read them expect. */
export type PayloadType = 'none' | 'str' | 'dict' | 'list' | 'primitive';

export interface Payload {
  readonly type: PayloadType;
  /** A string itself, and anything else as JSON. */
  readonly text: string;
}

const notJson = (): GuardError => new GuardError('normalization_error', 'the payload cannot be written as JSON');

/** Refuses what `JSON.stringify` would silently drop or turn into null. */
function toStrictJson(value: unknown): string {
  const budget = new Budget();
  const holders: unknown[] = [];
  return JSON.stringify(value, function (this: unknown, key: string, item: unknown): unknown {
    while (holders.length > 0 && holders.at(-1) !== this) holders.pop();
    budget.spend(Array.isArray(this) ? undefined : key, item);
    if (typeof item === 'function' || typeof item === 'symbol') throw notJson();
    if (typeof item === 'number' && !Number.isFinite(item)) throw notJson();
    if (isContainer(item)) checkDepth(holders.push(item));
    return item;
  });
}

export function normalize(value: unknown): Payload {
  if (value === null || value === undefined) return { type: 'none', text: '' };
  if (typeof value === 'string') return { type: 'str', text: value };
  try {
    const text = toStrictJson(value);
    if (text.startsWith('{')) return { type: 'dict', text };
    return { type: text.startsWith('[') ? 'list' : 'primitive', text };
  } catch (error) {
    throw error instanceof GuardError ? error : notJson();
  }
}

export function checkSize(bytes: number, { maxBytes }: Settings): void {
  if (bytes > maxBytes) throw new GuardError('payload_too_large', `the payload is over ${maxBytes} bytes`);
}

/** Refuses, before a worker is troubled, what no exclusion could bring under the cap. */
export function checkSizeEarly({ text }: Payload, settings: Settings): void {
  if (settings.excludeLines.length === 0) checkSize(Buffer.byteLength(text), settings);
  else new Budget().spend(undefined, text);
}
