/** A value tied to a name that speaks of a credential, in code, configuration, markup and command lines. */
import { dialectOf } from '../../text/path-class.js';
import type { Form, Rule, RuleMatch } from '../rule.js';
import { inComment, inLongString, lineAfter, lineBefore, openQuote } from './line.js';
import { LINKS } from './links.js';
import { type Literal, readBare, readByteList, readQuoted } from './literals.js';
import { NAME_ANCHORS, type Name, readName } from './names.js';
import { isOpaque, isPlausible } from './plausible.js';

const MAX_NAME_HEAD = 60;

/** Before a setting that has its line to itself there is only indentation, a comment mark or a declaration. */
const OWNS_LINE = /^[\s#;>*-]*(?:(?:export|set|env|arg|local|readonly) +)?$/i;
const DIRECTIVE = /^[\s#]*(?:(?:ENV|ARG|set|setenv|(?:machine \S+|default)(?: login \S+)?|login \S+) +)?$/;
const MORE_WORDS = /^ +[A-Za-z(]/;
const SUBSCRIPT = /^[a-z_]+\[\d\]?$/;
const LABEL = /^[a-z]+\d?:$/;
const CODE = /^[&*!@$]?[A-Za-z_][\w$]*(?:(?:\.|->|::)[A-Za-z_][\w$]*)*[([]|^[([{|>]/;

function isNameCharacter(code: number): boolean {
  const letter = code | 0x20;
  return (
    (letter >= 0x61 && letter <= 0x7a) ||
    (code >= 0x30 && code <= 0x39) ||
    code === 0x5f ||
    code === 0x2d ||
    code === 0x2e
  );
}

function startOfName(text: string, anchorAt: number): number {
  let start = anchorAt;
  while (start > anchorAt - MAX_NAME_HEAD && isNameCharacter(text.charCodeAt(start - 1))) start--;
  // The letter of an escape such as `\n` is no part of the name.
  return text[start - 1] === '\\' && start < anchorAt ? start + 1 : start;
}

const isCalledPublic = (text: string, nameStart: number): boolean =>
  text.slice(Math.max(0, nameStart - 'public '.length), nameStart).toLowerCase() === 'public ';

/** In code, a word without quotes is a variable unless it is inside a string or a comment. */
function readUnquoted(text: string, at: number, nameStart: number, form: Form, path: string): Literal | undefined {
  const before = lineBefore(text, nameStart);
  const isCode = dialectOf(path) === 'code';
  const literal = readBare(text, at, form !== 'fallback' && form !== 'element' && OWNS_LINE.test(before) && !isCode);
  if (!literal) return undefined;
  const value = text.slice(literal.start, literal.end);
  if (form === 'element') return literal;
  if (LABEL.test(value)) return undefined;
  if (CODE.test(value) && (isCode || !/\d/.test(value) || SUBSCRIPT.test(value))) return undefined;
  if (
    isOpaque(value) &&
    (!isCode || /\d/.test(value) || value.length >= 16) &&
    !(isCode && /^[a-z_]+[.-]/i.test(value))
  )
    return literal;
  if (form === 'spaced') return !isCode && dialectOf(path) !== 'prose' && DIRECTIVE.test(before) ? literal : undefined;
  if (form === 'colon' && MORE_WORDS.test(lineAfter(text, literal.end))) return undefined;
  return !isCode || openQuote(before) || inComment(before) || inLongString(text, nameStart) ? literal : undefined;
}

function readLiteral(
  found: RegExpExecArray,
  nameStart: number,
  name: Name,
  form: Form,
  path: string,
): Literal | null | undefined {
  const text = found.input;
  const at = found.index + found[0].length;
  // In a shell script a backtick runs a command.
  if (text[at] === '`' && dialectOf(path) === 'shell') return undefined;
  const quoted = readQuoted(text, at);
  if (quoted !== undefined) return quoted;
  const bytes = name.role === 'related' ? undefined : readByteList(text, at);
  return bytes ?? readUnquoted(text, at, nameStart, form, path);
}

function readAssignment(found: RegExpExecArray, path: string): RuleMatch[] {
  const text = found.input;
  const nameStart = startOfName(text, found.index);
  const nameText = text.slice(nameStart, found.index + (found[1] as string).length);
  const name = readName(nameText);
  if (name.role === undefined || (name.role === 'key' && isCalledPublic(text, nameStart))) return [];
  let link = 0;
  while (found[link + 2] === undefined) link++;
  const [form] = LINKS[link] as (typeof LINKS)[number];
  const literal = readLiteral(found, nameStart, name, form, path);
  if (!literal) return [];
  const value = text.slice(literal.start, literal.end);
  return literal.value || isPlausible(value, name) ? [{ ...literal, name: nameText, form }] : [];
}

export const assignmentRule: Rule = {
  id: 'generic-assignment',
  title: 'Credential assigned to a name',
  kind: 'generic',
  label: 'generic-secret',
  anchors: NAME_ANCHORS,
  pattern: new RegExp(
    String.raw`([\w-]{2,48})(?![\w-])(?:${LINKS.map(([, links]) => `(${links.join('|')})`).join('|')})`,
    'i',
  ),
  extract: readAssignment,
  reach: 'near',
  examples: [
    'BILLING_TOKEN: {alnum:20}',
    'db_password = \\"{alnum:20}\\"\\n',
    '?apiKey={alnum:20}&page=2',
    '"Server=db.internal;User Id=app;Password={alnum:20};"',
    '<password>{alnum:20}</password>',
    'deploy --api-token {alnum:20}',
  ],
  nearMisses: ['password = "<password>"', 'token = readToken(file)', 'password: ${DB_PW}', 'Password=\u007b1};'],
};
