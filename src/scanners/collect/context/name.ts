/** Finds the variable, key or argument that holds a hit's value. */
import type { Span } from '../../../domain/spans.js';
import { decodeBytes, type Hit } from '../../engine/hit.js';
import { readName } from '../../rules/generic/names.js';
import { isPlainName } from '../../text/plain-names.js';
import type { Syntax } from '../../text/syntax/index.js';
import { holderOf } from '../../text/syntax/structure.js';

const REACH = 320;
const NAME_CHARACTER = /[\w.-]/;
/** Inside a string, a comment or prose, as in a script that a YAML file holds. */
const NAME_JUST_BEFORE = /(?<![\w.-])([A-Za-z_][\w.-]{0,60})\\?["']?(?: ?= ?|: |(?<=["']):)\\?["']?$/;
const ENVIRONMENT_VARIABLE = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;
/** These rules know a value by its position, and the name that they give it is not the file's. */
const POSITIONAL_FORMS: readonly (string | undefined)[] = ['url', 'header', 'command', 'login', 'hash'];
/** No operator follows the name, which may as well be the password before this one in a list. */
const LOOSE_FORMS: readonly (string | undefined)[] = ['pair', 'spaced'];
const USUAL_NAME =
  /^(?:(?:db|x|api|access|auth|client|secret|private|require|master|ssl)[_.-]?){0,3}(?:pass(?:word|wd)?|secret|token|key|auth)$/i;

function nameOfRule(before: string, { match, encodings }: Hit): Span | undefined {
  if (!match.name || encodings.length > 0 || POSITIONAL_FORMS.includes(match.form)) return undefined;
  if (LOOSE_FORMS.includes(match.form) && !ENVIRONMENT_VARIABLE.test(match.name) && !USUAL_NAME.test(match.name))
    return undefined;
  const start = before.lastIndexOf(match.name);
  const end = start + match.name.length;
  const isWhole =
    !NAME_CHARACTER.test(before.charAt(end)) &&
    !/[A-Za-z\d]/.test(
      before
        .slice(0, start)
        .replace(/\\[nrt]$/, ' ')
        .slice(-1),
    );
  return start >= 0 && isWhole ? { start, end } : undefined;
}

function nameJustBefore(before: string): Span | undefined {
  const tail = before.slice(-80);
  const found = NAME_JUST_BEFORE.exec(tail);
  const name = found?.[1];
  if (!found || !name || !(ENVIRONMENT_VARIABLE.test(name) || readName(name).strong)) return undefined;
  const start = before.length - tail.length + found.index;
  return { start, end: start + name.length };
}

/** Where the name stands. It is plain, and overlaps none of the spans that `isHidden` knows. */
export function findName(syntax: Syntax, hit: Hit, isHidden: (span: Span) => boolean): Span | undefined {
  const from = Math.max(0, hit.start - REACH);
  const before = syntax.text.slice(from, hit.start);
  const near = nameOfRule(before, hit) ?? nameJustBefore(before);
  const span = near ? { start: from + near.start, end: from + near.end } : holderOf(syntax, hit.start).name;
  return span && !isHidden(span) && isPlainName(decodeBytes(syntax.textOf(span))) ? span : undefined;
}
