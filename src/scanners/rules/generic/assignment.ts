/** A value tied to a name that speaks of a credential, in code, configuration, markup and command lines. */
import { dialectOf } from '../../text/path-class.js';
import type { Form, Rule, RuleMatch } from '../rule.js';
import { PASSWORD_SPELLINGS } from './foreign-names.js';
import { inComment, inLongString, lineAfter, lineBefore, openQuote } from './line.js';
import { LINKS } from './links.js';
import { type Literal, readBare, readByteList, readQuoted } from './literals.js';
import { startOfDefault } from './look-ups.js';
import { NAME_ANCHORS, type Name, readName } from './names.js';
import { isPassphrase } from './passphrase.js';
import { isOpaque, isPlausible } from './plausible.js';

const MAX_NAME_HEAD = 60;

/** Before a setting that has its line to itself there is only indentation, a comment mark or a declaration. */
const OWNS_LINE = /^[\s#;>*-]*(?:(?:export|set|env|arg|local|readonly) +)?$/i;
const DIRECTIVE = /^[\s#]*(?:(?:ENV|ARG|set|setenv|(?:machine \S+|default)(?: login \S+)?|login \S+) +)?$/;
const MORE_WORDS = /^ +[A-Za-z(]/;
const SUBSCRIPT = /^[a-z_]+\[\d\]?$/;
const EXPANDED = /^(?:\$\{\w+\}|.?\$\w+):[^\s"']$|^\$\{\w+:[?+]$/;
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
  const ownsLine = form !== 'fallback' && form !== 'element' && OWNS_LINE.test(before) && !isCode;
  const rest = ownsLine && form !== 'spaced' && dialectOf(path) !== 'prose' ? lineAfter(text, at).trimEnd() : '';
  if (isPassphrase(rest)) return { start: at, end: at + rest.length, quoted: false };
  const literal = readBare(text, at, ownsLine);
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
  text: string,
  at: number,
  nameStart: number,
  name: Name,
  form: Form,
  path: string,
): Literal | null | undefined {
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
  // In `${PWD}:/app` the name is a variable that is read, and the colon joins two paths. `${KEY:?…}` gives no value.
  if (EXPANDED.test(text.slice(Math.max(0, nameStart - 2), found.index + found[0].length + 1))) return [];
  return readValue(found, nameStart, nameText, path);
}

function readValue(found: RegExpExecArray, nameStart: number, nameText: string, path: string): RuleMatch[] {
  const [text, name, afterLink] = [found.input, readName(nameText), found.index + found[0].length];
  let link = 0;
  while (found[link + 2] === undefined) link++;
  const defaultAt = name.strong ? startOfDefault(text, afterLink) : undefined;
  const form = defaultAt === undefined ? (LINKS[link] as (typeof LINKS)[number])[0] : 'fallback';
  const literal = readLiteral(text, defaultAt ?? afterLink, nameStart, name, form, path);
  if (!literal) return [];
  const value = text.slice(literal.start, literal.end);
  return literal.value || isPlausible(value, name) ? [{ name: nameText, form, ...literal }] : [];
}

const ANY_LINK = LINKS.map(([, links]) => `(${links.join('|')})`).join('|');

export const assignmentRule: Rule = {
  id: 'generic-assignment',
  title: 'Credential assigned to a name',
  kind: 'generic',
  label: 'generic-secret',
  anchors: NAME_ANCHORS,
  pattern: new RegExp(String.raw`([\w-]{2,48})(?![\w-])(?:${ANY_LINK})`, 'i'),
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

/** In prose such a word is followed by more prose, so the value must be ASCII and more than a word. */
function readForeign(found: RegExpExecArray, path: string): RuleMatch[] {
  return readValue(found, found.index, 'password', path).filter(({ start, end }) => {
    const value = found.input.slice(start, end);
    return /^[!-~]+$/.test(value) && (/\d/.test(value) || isOpaque(value));
  });
}

export const foreignNameRule: Rule = {
  id: 'foreign-name-assignment',
  title: 'Password under a name in another script',
  kind: 'generic',
  label: 'generic-secret',
  anchors: PASSWORD_SPELLINGS,
  pattern: new RegExp(`(${PASSWORD_SPELLINGS.join('|')})(?:${ANY_LINK})`, 'i'),
  extract: readForeign,
  reach: 'near',
  examples: ['contraseña = "{alnum:20}"', '数据库密码：{alnum:20}', '"пароль": "{alnum:20}"'],
  nearMisses: ['"密码": "Password"', 'Пароль: обязателен'],
};
