/** What the tokens around an offset say of it: what a value is given to, and what encloses it. */
import type { Syntax, Token } from './index.js';
import { isKeyword } from './words.js';

export interface Holder {
  /** The variable, key, attribute, element or flag that the value is given to. */
  readonly name?: Token | undefined;
  /** The function in whose brackets the value stands, such as `os.environ.get`. */
  readonly call?: string | undefined;
}

const REACH = 400;
const MAX_LINES_UP = 400;
const KEY = /^[A-Za-z_@$][\w.:/-]{0,79}$/;
const LOOK_UP = /env|^(?:define|fetch|(?:get|set)Property)$/i;
/** What may stand between a name and its value, once quotes, spaces and a string's prefix are taken out. */
const LINK = /^[\])]?(?:[:?+.|]{0,3}=>?|:|<-|>(?:<!\[CDATA\[)?)(?:[|>][-+\d]*|<<.*|\[|[@$]|%\w?.)?$/;
const STRING_PREFIX = /^(?:[bBuUrRfFLN]{1,2}|u8)$/;

/** Whether a string in code is a key, as in `{ "key": … }`, `row["key"] = …` and `getenv("KEY")`. */
export function isQuotedKey(syntax: Syntax, { kind, start, end }: Token): boolean {
  const { text } = syntax;
  if (syntax.family !== 'code' && syntax.family !== 'markup') return false;
  if (kind !== 'string' || end - start > REACH || !KEY.test(text.slice(start, end))) return false;
  const [before, after] = [text.slice(Math.max(0, start - 80), start - 1), text.slice(end + 1, end + 40)];
  if (/^\s*(?::(?!:)|=>)/.test(after)) return !/(?:[?:+]|\bcase|\bwhen|\belse|[=!]=)\s*$/.test(before);
  if (/[\w\])]\[$/.test(before) && /^\]\s*=(?!=)/.test(after)) return true;
  const callee = /([\w.]+)[([]\s*$/.exec(before)?.[1] ?? '';
  return LOOK_UP.test(callee) && /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(text.slice(start, end));
}

function callIn(syntax: Syntax, before: readonly Token[]): string | undefined {
  let depth = 0;
  for (const { kind, start, end } of before.toReversed()) {
    for (let at = end - 1; kind === 'syntax' && at >= start; at--) {
      if (syntax.text[at] === ')') depth++;
      else if (syntax.text[at] === '(' && depth-- === 0) {
        const callee = /[A-Za-z_$][\w$]*(?:(?:\.|::|->)[\w$]+)*$/.exec(
          syntax.text.slice(Math.max(0, at - 80), at),
        )?.[0];
        return callee && syntax.tokenAt(at - callee.length)?.kind === 'name' && !isKeyword(callee) ? callee : undefined;
      }
    }
  }
  return undefined;
}

function nameIn(syntax: Syntax, before: readonly Token[]): Token | undefined {
  let link = '';
  for (const token of before.toReversed()) {
    const text = syntax.textOf(token);
    if (token.kind === 'syntax') link = text.replace(/["'`\s]/g, '') + link;
    else if (token.kind === 'name' && link === '' && syntax.family === 'code' && STRING_PREFIX.test(text)) continue;
    else if (token.kind !== 'name' && !isQuotedKey(syntax, token)) return undefined;
    else if (syntax.family === 'shell' && link === '') return /^--|^[A-Z\d]+_/.test(text) ? token : undefined;
    else if (!LINK.test(link) && !(link === ',' && token.kind === 'string')) return undefined;
    // In `name: Type = value`, the type stands nearer.
    else if (link === '=' && /\w\??: ?&?$/.test(syntax.text.slice(Math.max(0, token.start - 5), token.start)))
      link = '';
    else return token;
  }
  return undefined;
}

/** `offset` is anywhere in the value. */
export function holderOf(syntax: Syntax, offset: number): Holder {
  const start = syntax.tokenAt(offset)?.start ?? offset;
  const before = syntax.tokensIn(Math.max(0, start - REACH), start).filter(({ kind }) => kind !== 'comment');
  return { name: nameIn(syntax, before), call: syntax.family === 'code' ? callIn(syntax, before) : undefined };
}

function namesIn(syntax: Syntax, start: number, end: number): string[] {
  return syntax
    .tokensIn(start, Math.min(end, start + REACH))
    .filter((token) => token.kind === 'name' || isQuotedKey(syntax, token))
    .map((token) => syntax.textOf(token));
}

/**
 * The names on each line that encloses `offset`, innermost first, as `[['database'], ['production']]` or
 * `[['class', 'Kind', 'Enum']]`. Lines enclose by their indentation, and in settings a `[section]` does.
 */
export function enclosingNames(syntax: Syntax, offset: number): string[][] {
  const { text, family } = syntax;
  const enclosing: string[][] = [];
  let start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  const headAt = (at: number): string => /^[ \t]*(?:- +)?/.exec(text.slice(at, at + REACH))?.[0] ?? '';
  let indent = family === 'settings' ? Infinity : headAt(start).length;
  for (let lines = 0; start > 1 && indent > 0 && lines < MAX_LINES_UP; lines++) {
    const end = start - 1;
    start = text.lastIndexOf('\n', end - 1) + 1;
    const depth = headAt(start).length;
    if (depth >= indent || (family === 'settings' && text[start + depth] !== '[')) continue;
    const names = namesIn(syntax, start, end);
    if (names.length === 0) continue;
    enclosing.push(names);
    indent = family === 'settings' ? 0 : depth;
  }
  return enclosing;
}
