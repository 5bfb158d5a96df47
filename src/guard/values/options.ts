/** Turns a caller's options into a checked selection of detectors. A mistake here must not switch the guard off. */

import { BUILTIN_SECRET_TYPES, DEFAULT_TYPES } from '../detect/secret-types.js';
import type { Span } from '../detect/spans.js';
import { GuardError } from '../failure.js';
import { looksSecret } from './pointer.js';

/** Yields the offsets of each secret in `text`. The end is exclusive. */
export type CustomDetector = (
  text: string,
) => Iterable<readonly [start: number, end: number] | { readonly start: number; readonly end: number }>;

export interface GuardOptions {
  /** The builtin types to look for. The default is all but personal data. */
  readonly secretTypes?: readonly string[];
  /** More types, by name. Each detector is called with every string and key. */
  readonly customDetectors?: Readonly<Record<string, CustomDetector>>;
}

export interface Selection {
  readonly types: ReadonlySet<string>;
  readonly detectCustom?: (text: string) => Span[];
}

const MAX_CACHED_SELECTIONS = 32;
const typeSets = new Map<string, ReadonlySet<string>>();

export const invalid = (message: string): GuardError => new GuardError('invalid_config', message);

/** A name that a caller gave, fit for an error message. */
export const quoteName = (name: string): string => (looksSecret(name) ? '(not shown)' : JSON.stringify(name));

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';

export function checkNames(options: unknown, known: readonly string[]): void {
  if (!isRecord(options)) throw invalid('the options must be an object');
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) throw invalid(`unknown option ${quoteName(unknown)}; use ${known.join(', ')}`);
}

export function readStrings(option: string, value: unknown): string[] {
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value;
  throw invalid(`${option} must be a list of strings`);
}

/** Equal lists give the same set, and so share one engine. */
export function selectTypes(names: readonly string[]): ReadonlySet<string> {
  const key = JSON.stringify(names);
  let types = typeSets.get(key);
  if (types) return types;
  const unknown = names.find((name) => !BUILTIN_SECRET_TYPES.includes(name));
  if (unknown !== undefined) throw invalid(`unknown secret type ${quoteName(unknown)}; see BUILTIN_SECRET_TYPES`);
  if (typeSets.size === MAX_CACHED_SELECTIONS) typeSets.clear();
  types = new Set(names);
  typeSets.set(key, types);
  return types;
}

function runDetector(type: string, detector: CustomDetector, text: string): Span[] {
  const fail = (problem: string): GuardError =>
    new GuardError('runtime_error', `the custom detector ${quoteName(type)} ${problem}`);
  let spans: Span[];
  try {
    spans = [...detector(text)].map((found) =>
      'start' in found ? { type, start: found.start, end: found.end } : { type, start: found[0], end: found[1] },
    );
  } catch {
    // Its error may quote the text.
    throw fail('threw, or did not yield offsets');
  }
  const fits = ({ start, end }: Span): boolean =>
    Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start <= end && end <= text.length;
  if (!spans.every(fits)) throw fail('yielded offsets that are not within the text');
  return spans.filter(({ start, end }) => start < end);
}

export function readOptions(options: GuardOptions): Selection {
  checkNames(options, ['secretTypes', 'customDetectors']);
  const { secretTypes, customDetectors = {} } = options;
  if (!isRecord(customDetectors) || Object.values(customDetectors).some((item) => typeof item !== 'function')) {
    throw invalid('customDetectors must map names to functions');
  }
  const detectors = Object.entries(customDetectors);
  const isBuiltin = (name: string): boolean =>
    !Object.hasOwn(customDetectors, name) || BUILTIN_SECRET_TYPES.includes(name);
  const types =
    secretTypes === undefined ? DEFAULT_TYPES : selectTypes(readStrings('secretTypes', secretTypes).filter(isBuiltin));
  if (detectors.length === 0) return { types };
  return { types, detectCustom: (text) => detectors.flatMap(([type, detector]) => runDetector(type, detector, text)) };
}
