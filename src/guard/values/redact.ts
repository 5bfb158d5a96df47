import { replaceSpans } from '../detect/spans.js';
import { type Entry, readEntries } from './entries.js';
import { markSecrets } from './mark.js';
import { type GuardOptions, readOptions } from './options.js';

/** Two keys may redact to the same text. The later one gets a number, so that neither value is lost. */
function redactKeys(properties: readonly Entry[]): string[] {
  const taken = new Set(properties.map(({ key }) => key));
  const counts = new Map<string, number>();
  return properties.map(({ key, keyField }) => {
    if (!keyField?.spans.length) return String(key);
    const redacted = replaceSpans(keyField.text, keyField.spans);
    let count = counts.get(redacted) ?? 0;
    let name: string;
    do name = ++count === 1 ? redacted : `${redacted}_${count}`;
    while (taken.has(name));
    counts.set(redacted, count);
    taken.add(name);
    return name;
  });
}

export function rebuild({ value, valueField, children }: Entry): unknown {
  if (valueField) return replaceSpans(valueField.text, valueField.spans);
  if (!children) return value;
  if (Array.isArray(value)) return children.map(rebuild);
  const keys = redactKeys(children);
  const copy = Object.fromEntries(children.map((child, index) => [keys[index], rebuild(child)]));
  return Object.setPrototypeOf(copy, Object.getPrototypeOf(value));
}

/** Returns a copy of `value` with `[REDACTED_TYPE]` in place of each secret, in keys too. */
export function redact<Value>(value: Value, options: GuardOptions = {}): Value extends string ? string : Value {
  const selection = readOptions(options);
  const entries = readEntries(value);
  markSecrets(entries, selection);
  return rebuild(entries[0] as Entry) as Value extends string ? string : Value;
}
