/**
 * Where a value really ends. A rule reads as much of it as it takes to judge it, often the first word or line.
 * Whatever removes or hides the value must take the rest too. The guard has no path to tell it the syntax, so the text
 * beside the value decides, and in doubt the value is taken to be longer.
 */
import { lineBefore, openQuote } from '../rules/generic/line.js';
import type { Hit } from './hit.js';

const REACH = 4096;
const MAX_PIECES = 50;

const TRIPLE_QUOTE = /("""|''')(?:\\?\r?\n[ \t]*)?$/;
const ESCAPED = String.raw`\\\r?\n|\\[^\r\n]`;
/** A string may go on over several lines, but a blank line ends the search for its closing quote. */
const bodyOf = (quote: string): RegExp => new RegExp(String.raw`^(?:[^${quote}\\\n]|${ESCAPED}|\n(?![ \t\r]*\n))*`);
const BODIES: Readonly<Record<string, RegExp>> = { '"': bodyOf('"'), "'": bodyOf("'"), '`': bodyOf('`') };
/** From a closing quote to the opening quote of a string that is joined to it. */
const JOINT =
  /^["'`](?:(?:\\')?|\s*(?:\+|\.{1,2}|\|\||&|<>)\s*(?:\\\r?\n\s*)?|[ \t]*\\\r?\n\s*(?=["'][^"'\n]*["'](?!:)))(["'`])(?![\s,;)]*$)/;
/** In brackets, Python and C join strings that only stand side by side. */
const ADJACENT = /^["']\s+(["'])/;
/** As in a shell's `"abc"def`. */
const GLUED = /^["'][A-Za-z\d][^\s"'<>]*/;

/** Punctuation goes on with the value if more of it follows, unless what follows is the next setting. */
const MORE_OF_WORD =
  /^(?:\\ |\\\r?\n(?=\S)|[^\s"'`\\,;&)}\]<>|]|(?![,;&|]{1,2}[\w.-]{1,60}[=:]|&&|\|\||\\[nrt"']|<\/|&(?:quot|lt|gt|apos|#3\d);)[\\,;&)}\]<>|]{1,8}(?=[^\s"'`\\,;&)}\]<>|.])|(?<=\w)'(?=\w))*/;
const KEY_OWNS_LINE = /^([ \t]*(?:- +)?)(?:[#;/]+ *)?(?:(?:export|set|env) +)?["']?[\w.-]+["']?[ \t]*([:=]+)[ \t]*$/i;
const BLOCK_HEADER = /(?:^|\n)([ \t]*(?:- +)?)[^\s:]+:[ \t]*(?:[|>][-+]?)?[ \t]*\r?\n[ \t]*$/;
const KEY_OPENS_STRING = /(["'])[\w.-]+ ?[:=] ?$/;
const IN_CONNECTION_STRING = /;\s?[\w ]+=$/;
/** Where the words after a value stop being part of it: a comment, or the next setting. */
const NEXT_THING =
  /(?<![ \t])(?:[ \t]+(?:#|\/\/ |[\w.-]{1,60}=[^\s=])|[,;]?[ \t]*\\?$)|[,;&] ?[\w ]{1,30}=|, [\w-]{1,60}: |\\[nr]|$/;
/** After `NAME=value`, a shell takes the rest of the line for a command. */
const COMMAND =
  /^;? {1,8}(?:\.{0,2}\/|[\\&|<>]|(?:sudo|exec|psql|pg_\w+|mysql\w*|node|npm|npx|yarn|pnpm|python3?|ruby|bundle|rails|rake|php|java|go|cargo|make|docker|git|gh|curl|ssh|sh|bash|terraform|kubectl|helm|aws)\b|.* (?:--?[A-Za-z]|\.\/|&&|\| ))/;
/** An `@` in a password that was not percent-encoded: what seemed to be the host is none. */
const REST_OF_USER_INFO = /^@[^\s"'`.:@]*[^\s"'`.:@/](?=@[\w-]+[.:/])/;

/** Each of these functions is given the text after the part that was read, and returns how much of it belongs. */
function restOfTripleQuoted(after: string, quote: string): number {
  const close = after.indexOf(quote);
  return close < 0 ? after.search(/\r?\n\r?\n|$/) : after.slice(0, close).trimEnd().length;
}

function restOfQuoted(after: string, firstQuote: string, isInBrackets: boolean): number {
  let [at, quote] = [0, firstQuote];
  for (let pieces = 0; pieces < MAX_PIECES; pieces++) {
    const body = BODIES[quote]?.exec(after.slice(at))?.[0] ?? '';
    if (after[at + body.length] !== quote) return at + body.trimEnd().length;
    at += body.length;
    const rest = after.slice(at);
    const joint = JOINT.exec(rest) ?? (isInBrackets ? ADJACENT.exec(rest) : null);
    if (!joint) return at + (GLUED.exec(rest)?.[0].length ?? 0);
    [at, quote] = [at + joint[0].length, joint[1] as string];
  }
  return at;
}

/** A line continues after a backslash, and in YAML and INI files on lines that are indented further than the key. */
function restOfLines(after: string, indent: number, isBlock: boolean): number {
  const deeper = String.raw`(?:\r?\n)+[ \t]{${indent + 1},}${isBlock ? '' : String.raw`(?![ \t#]|[\w.-]+ ?[:=](?:\s|$)|- )`}`;
  const lines = new RegExp(
    String.raw`^[^\r\n]*(?:(?:(?<=(?<! )\\)\r?\n|(?<= \\)\r?\n(?![ \t]*(?:-|\w+=))|${deeper})[^\r\n]+)+`,
  ).exec(after);
  return lines?.[0].trimEnd().length ?? 0;
}

function restOfUnquoted(text: string, { start, match }: Hit, after: string): number {
  const [before, line] = [lineBefore(text, start), after.slice(0, after.search(/[\r\n]|$/))];
  if (match.form === 'element') return Math.max(0, line.indexOf('</'));
  const word = MORE_OF_WORD.exec(after)?.[0].length ?? 0;
  const block = BLOCK_HEADER.exec(text.slice(Math.max(0, start - 200), start));
  if (block) return Math.max(word, restOfLines(after, (block[1] as string).length, true));
  const owner = KEY_OWNS_LINE.exec(before);
  if (owner) {
    const isShellLike = /\S=$/.test(before);
    if (isShellLike && COMMAND.test(line.slice(word))) return word;
    return Math.max(word, line.search(NEXT_THING), restOfLines(after, (owner[1] as string).length, false));
  }
  const quote = openQuote(before);
  const isEnclosed = quote !== undefined && (KEY_OPENS_STRING.test(before) || match.form === 'command');
  if (!isEnclosed && !IN_CONNECTION_STRING.test(before)) return word;
  const close = isEnclosed ? new RegExp(String.raw`\\{0,3}${quote}|$`) : /\\{0,3}["';]|$/;
  const rest = line.slice(0, line.search(close));
  return COMMAND.test(rest) ? word : Math.max(word, rest.search(NEXT_THING));
}

/** `text` is the text that `hit.start` and `hit.end` count in. */
export function realEnd(text: string, hit: Hit): number {
  const { start, end, match, encodings } = hit;
  // Other rules know a value's edges, and what follows a decoded value is no part of it.
  const isOpenEnded = hit.rule.kind === 'generic' && match.form !== undefined && match.value === undefined;
  if (!isOpenEnded || encodings.some((encoding) => encoding !== 'escapes')) return end;
  const [before, after] = [text.slice(Math.max(0, start - 80), start), text.slice(end, end + REACH)];
  if (match.form === 'url') return end + (REST_OF_USER_INFO.exec(after)?.[0].length ?? 0);
  if (match.form === 'header' || match.form === 'hash') return end;
  const triple = TRIPLE_QUOTE.exec(before)?.[1];
  if (triple) return end + restOfTripleQuoted(after, triple);
  const quote = /(?<!\\)["'`]$/.exec(before)?.[0];
  if (quote) return end + restOfQuoted(after, quote, /\(\s*.$/.test(before));
  return match.quoted ? end : end + restOfUnquoted(text, hit, after);
}
