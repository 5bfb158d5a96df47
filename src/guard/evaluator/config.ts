/** The evaluator's configuration. Its names are Agent Control's, so one document serves both languages. */

import { BUILTIN_SECRET_TYPES } from '../detect/secret-types.js';
import { MAX_TEXT_LENGTH } from '../limits.js';
import { checkNames, invalid, quoteName, readStrings } from '../values/options.js';
import { compileExclusion } from './exclusion.js';
import { PLUGINS } from './plugins.js';

export interface EvaluatorConfig {
  /** For the whole call, waiting included. Default: 10000. */
  readonly timeout_ms?: number;
  /** UTF-8 bytes, counted after `exclude_lines_regex`. Default: 1048576. */
  readonly max_bytes?: number;
  /** Whether a payload that could not be scanned is matched (`deny`). Default: `allow`. */
  readonly on_error?: 'allow' | 'deny';
  /** detect-secrets class names, or names from `BUILTIN_SECRET_TYPES`. Default: all but personal data. */
  readonly enabled_plugins?: readonly string[] | null;
  /** RE2 patterns. A line that one of them matches is not scanned. */
  readonly exclude_lines_regex?: readonly string[];
}

/** Plain data, because it travels to a worker. */
export interface Settings {
  readonly timeoutMs: number;
  readonly maxBytes: number;
  readonly onError: 'allow' | 'deny';
  readonly types: readonly string[] | undefined;
  readonly excludeLines: readonly string[];
}

const DEFAULT_TIMEOUT_MS = 10_000;
const DEFAULT_MAX_BYTES = 1024 * 1024;
/** A longer timer would fire at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

function readCount(option: string, value: unknown, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= max) return value;
  throw invalid(`${option} must be a whole number from 1 to ${max}`);
}

function typesOfPlugin(name: string): readonly string[] {
  if (BUILTIN_SECRET_TYPES.includes(name)) return [name];
  const plugin = PLUGINS.find(({ className }) => className === name);
  if (plugin) return plugin.types;
  throw invalid(`enabled_plugins: ${quoteName(name)} is neither a detect-secrets class nor a builtin secret type`);
}

function readPlugins(names: unknown): string[] {
  const types = new Set(readStrings('enabled_plugins', names).flatMap((name) => typesOfPlugin(name.trim())));
  if (types.size === 0) throw invalid('enabled_plugins selects no rule; leave it out to use all of them');
  return [...types];
}

export function readConfig(config: EvaluatorConfig): Settings {
  checkNames(config, ['timeout_ms', 'max_bytes', 'on_error', 'enabled_plugins', 'exclude_lines_regex']);
  const { timeout_ms = DEFAULT_TIMEOUT_MS, max_bytes = DEFAULT_MAX_BYTES, on_error = 'allow' } = config;
  if (on_error !== 'allow' && on_error !== 'deny') throw invalid('on_error must be "allow" or "deny"');
  const excludeLines = [...readStrings('exclude_lines_regex', config.exclude_lines_regex ?? [])];
  compileExclusion(excludeLines);
  return {
    timeoutMs: readCount('timeout_ms', timeout_ms, MAX_TIMEOUT_MS),
    maxBytes: readCount('max_bytes', max_bytes, MAX_TEXT_LENGTH),
    onError: on_error,
    types: config.enabled_plugins == null ? undefined : readPlugins(config.enabled_plugins),
    excludeLines,
  };
}
