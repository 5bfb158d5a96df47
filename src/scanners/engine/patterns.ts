/** The patterns that settings hold. They run on RE2, so that none can make a scan backtrack without end. */
import ignore from 'ignore';
import { RE2JS, RE2JSSyntaxException } from 're2js';
import type { PathChoice } from '../../domain/settings.js';

export type TextTest = (text: string) => boolean;

/** Why the pattern is not RE2, without quoting it: people put the very secret in a pattern. */
export function faultOfSyntax(pattern: string): string | undefined {
  try {
    RE2JS.compile(pattern);
    return undefined;
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    const hint = /\(\?<?[=!]|\\[1-9]/.test(pattern) ? ' (RE2 has no look-around or back-references)' : '';
    return `${error.getDescription()}${hint}`;
  }
}

/** Why the pattern cannot be a rule whose value is in `group`. */
export function faultOfRule(pattern: string, group?: number | 'first'): string | undefined {
  const fault = faultOfSyntax(pattern);
  if (fault) return fault;
  const compiled = RE2JS.compile(pattern);
  if (compiled.matches('')) return 'it matches empty text';
  return typeof group === 'number' && group > compiled.groupCount() ? `it has no group ${group}` : undefined;
}

/** Whether any of the patterns matches somewhere in a text. Where there is none, every text passes. */
export function patternTest(patterns: readonly string[] = []): TextTest {
  const compiled = patterns.map((pattern) => RE2JS.compile(pattern));
  return (text) => compiled.length === 0 || compiled.some((pattern) => pattern.matcher(text).find());
}

export function pathTest({ paths = [], pathPatterns }: PathChoice): TextTest {
  const globs = ignore({ allowRelativePaths: true, ignorecase: false }).add(paths);
  const fitsPattern = patternTest(pathPatterns);
  let last: { path: string; fits: boolean } | undefined;
  return (path) => {
    if (last?.path !== path)
      last = { path, fits: (paths.length === 0 || (path !== '' && globs.ignores(path))) && fitsPattern(path) };
    return last.fits;
  };
}
