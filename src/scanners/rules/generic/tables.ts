/** A column of credentials in CSV, TSV, a Markdown table or a PostgreSQL dump. */
import { readColumn } from '../pii/columns.js';
import type { Rule, RuleMatch } from '../rule.js';
import { DIGEST } from './commands.js';
import { readName } from './names.js';
import { isOpaque, isPlausible } from './plausible.js';

const MAX_HEADER = 1024;
const HEADING = /[A-Za-z][\w -]*/g;
/** Short headings and nothing else. A list of arguments has a space after each comma, and is not one. */
const HEADER =
  /^(?:\xef\xbb\xbf)?(?:"?[\w .#-]{0,40}"?(?:[,;\t](?! )|\r?$))+$|^\|[\w |*-]+\|\r?$|^COPY .* FROM stdin;\r?$/;
const CELL = /(?<=")[^"\r\n]{4,200}(?=")|[^\s,;|"]{4,200}(?= {0,40}(?:[,;|\t\r\n]|$))/y;

function readTable({ input, index }: RegExpExecArray): RuleMatch[] {
  const before = input.slice(Math.max(0, index - MAX_HEADER), index);
  const lineStart = index - before.length + before.lastIndexOf('\n') + 1;
  const [line = '', next] = input.slice(lineStart, lineStart + MAX_HEADER).split('\n', 2);
  if (next === undefined || !HEADER.test(line) || (line[0] === '|' && !/^\|[ :]*-/.test(next))) return [];
  return [...line.matchAll(HEADING)].flatMap(({ 0: heading, index: at }) => {
    const name = heading.trimEnd();
    const column = readName(name);
    if (!column.strong) return [];
    return readColumn(input, lineStart + at, lineStart + at + name.length, CELL).flatMap((cell): RuleMatch[] => {
      const [value, isPassword] = [input.slice(cell.start, cell.end), column.role === 'password'];
      // A table may as well say whether a password is needed, or list the tokens of a grammar.
      if (!isPlausible(value, column) || !(isOpaque(value) || (isPassword && /[a-z].*\d|\d.*[a-z]/i.test(value))))
        return [];
      return [{ ...cell, name, form: isPassword && DIGEST.test(value) ? 'hash' : 'command', quoted: false }];
    });
  });
}

const NOUNS = ['passw', 'secret', 'token', 'api_key'];

export const columnRule: Rule = {
  id: 'credential-column',
  title: 'Credential in a column',
  kind: 'generic',
  label: 'generic-secret',
  files: { pattern: /\.[ctp]sv$/i, example: 'export/users.csv' },
  anchors: ['from stdin;', ...[',', ';', '\t', ',"', '| '].flatMap((mark) => NOUNS.map((noun) => mark + noun))],
  pattern: /^[^\n]|from stdin;|(?<=[\w"])[,;\t]"?[a-z]|(?<![^\n ])\| [a-z]/i,
  extract: readTable,
  examples: [
    '\nid,email,password\n1,ana@acme.io,{alnum:16}\n',
    '\n| User | Password |\n|---|---|\n| ops | {alnum:16} |\n',
    '\nCOPY users (id, api_token) FROM stdin;\n1\t{alnum:24}\n',
  ],
  nearMisses: ['\nid,email,password\n1,{alnum:16},\n', '\nservice,password\nmail,required\n'],
};
