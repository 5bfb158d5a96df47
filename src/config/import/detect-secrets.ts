/** Turns `.secrets.baseline` into allowlists and findings to waive. Nothing that it names is loaded or run. */
import * as z from 'zod';
import { SecretscanError } from '../../domain/errors.js';
import type { RepositoryFile } from '../../system/git/repository-files.js';
import { parseJson } from '../../system/text.js';
import { validate } from '../toml.js';
import type { Imported } from './imported.js';

const WHAT = 'the baseline';
const FILTERS = {
  'detect_secrets.filters.regex.should_exclude_file': 'path_patterns',
  'detect_secrets.filters.regex.should_exclude_line': 'line_patterns',
  'detect_secrets.filters.regex.should_exclude_secret': 'value_patterns',
} as const;
/** Our own facts do the work of these. */
const BUILTIN_FILTER = /^detect_secrets\.filters\.(?:allowlist|common|heuristic|gibberish)\./;

const patterns = z.preprocess((value) => [value ?? []].flat(), z.array(z.string()));
const result = z.object({
  hashed_secret: z.string(),
  line_number: z.int().optional(),
  is_secret: z.boolean().nullish(),
});
const baselineSchema = z.object({
  results: z.record(z.string(), z.array(result)),
  filters_used: z.array(z.object({ path: z.string(), pattern: patterns })).default([]),
  plugins_used: z.array(z.object({ name: z.string(), path: z.string().optional() })).default([]),
  // Before version 1.
  exclude: z.object({ files: patterns, lines: patterns }).nullish(),
  word_list: z.object({ file: z.string().nullish() }).nullish(),
});

export function importBaseline({ text, name }: RepositoryFile, into: Imported): void {
  const data = parseJson(text);
  if (typeof data !== 'object' || data === null)
    throw new SecretscanError('config', `${WHAT} ${name} is not a JSON object`);
  const { results, filters_used, plugins_used, exclude, word_list } = validate(data, baselineSchema, WHAT, name);
  const allow = (key: (typeof FILTERS)[keyof typeof FILTERS], given: readonly string[] = []): void => {
    const usable = into.usable(given, `${name}, the filter on ${key.replace('_patterns', 's')}`);
    if (usable.length > 0) into.allowlists.push({ description: `Excluded in ${name}`, [key]: usable });
  };
  allow('path_patterns', exclude?.files);
  allow('line_patterns', exclude?.lines);
  for (const { path, pattern } of filters_used) {
    if (Object.hasOwn(FILTERS, path)) allow(FILTERS[path as keyof typeof FILTERS], pattern);
    else if (!BUILTIN_FILTER.test(path)) into.left.push(`${name}: the filter ${path}.`);
  }
  if (word_list?.file) into.left.push(`${name}: the word list ${word_list.file}.`);
  for (const plugin of plugins_used.filter(({ path }) => path))
    into.left.push(`${name}: the plugin ${plugin.name}, which is Python code. Write its pattern as a rule.`);
  for (const [file, entries] of Object.entries(results)) {
    const path = file.replaceAll('\\', '/').replace(/^\.\//, '');
    for (const { hashed_secret: hash, line_number: line, is_secret } of entries) {
      const origin = `${name}, ${path}${line ? `:${line}` : ''}`;
      if (is_secret) into.left.push(`${origin}: an audit marked it as a real secret, so it is not waived.`);
      else into.ignored.push({ origin, path, line, hash });
    }
  }
}
