/** `exclude_lines_regex`. Patterns run on RE2, so that no payload can make one backtrack. */
import { RE2JS } from 're2js';
import type { Entry, Field } from '../values/entries.js';
import { invalid } from '../values/options.js';

type LineTest = (line: string) => boolean;

const MAX_CACHED_PATTERNS = 256;
const compiled = new Map<string, RE2JS>();

function compilePattern(pattern: string, index: number): RE2JS {
  const known = compiled.get(pattern);
  if (known) return known;
  // A pattern often spells the value that it lets through, so it is named by its position.
  if (pattern === '') throw invalid(`exclude_lines_regex[${index}] is empty, and would exclude everything`);
  if (compiled.size === MAX_CACHED_PATTERNS) compiled.clear();
  try {
    const regex = RE2JS.compile(pattern);
    compiled.set(pattern, regex);
    return regex;
  } catch {
    throw invalid(`exclude_lines_regex[${index}] is not a valid RE2 pattern`);
  }
}

export function compileExclusion(patterns: readonly string[]): LineTest {
  const regexes = patterns.map(compilePattern);
  return (line) => regexes.some((regex) => regex.test(line));
}

/** Empties lines and keeps their breaks, so that the others keep their numbers. */
function blankLines(field: Field, isExcluded: LineTest): void {
  field.text = field.text
    .split('\n')
    .map((line) => (isExcluded(line.endsWith('\r') ? line.slice(0, -1) : line) ? '' : line))
    .join('\n');
}

/** A line of a property is tested alone and as `"key": "line"`, so that a pattern can name either. */
function blankProperty({ keyField, valueField, value, children }: Entry, isExcluded: LineTest): void {
  const label = keyField ? `${JSON.stringify(keyField.text)}: ` : '';
  if (valueField) blankLines(valueField, (line) => isExcluded(line) || isExcluded(label + JSON.stringify(line)));
  const opening = Array.isArray(value) ? '[' : '{';
  const shown = children ? opening : JSON.stringify(typeof value === 'string' ? value.split('\n', 1)[0] : value);
  if (keyField && isExcluded(label + shown)) keyField.text = '';
}

export function blankExcluded(entries: readonly Entry[], patterns: readonly string[]): void {
  const isExcluded = compileExclusion(patterns);
  for (const entry of entries) {
    if (entry.parent) blankProperty(entry, isExcluded);
    else if (entry.valueField) blankLines(entry.valueField, isExcluded);
  }
}
