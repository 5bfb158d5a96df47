/** Documentation that lives in source code, where a credential is far more often an example than a leak. */

import { dialectOf } from '../text/path-class.js';
import type { Hit } from './hit.js';

export const DOCSTRING_REACH = 3000;
const DOC_LINE = /^\s*(?:\* |\/\/[/!] |>>> |iex> )/;
/** A docstring follows a definition, or Elixir's `@doc`. Any other triple quote closes one or opens data. */
const DEFINITION_END = /(?:\)|\]|\bclass \w+|-> [\w."| ]+):\r?\n[ \t]*r?$|@(?:module|type)?doc (?:~S)?$/;
const DEFINITION_REACH = 120;

export function inDocComment({ text, match: { start } }: Hit, path: string, lineBefore: string): boolean {
  if (dialectOf(path) !== 'code') return false;
  if (DOC_LINE.test(lineBefore)) return true;
  if (!/\.(?:py|exs?)$/.test(path)) return false;
  const before = text.slice(Math.max(0, start - DOCSTRING_REACH), start);
  const quote = before.lastIndexOf('"""');
  return quote >= 0 && DEFINITION_END.test(before.slice(Math.max(0, quote - DEFINITION_REACH), quote));
}
