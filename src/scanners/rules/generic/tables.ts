/** A column of credentials in CSV, TSV, a Markdown table or a PostgreSQL dump. */
import { readColumn } from '../pii/columns.js';
import { MAX_REACH, type Rule, type RuleMatch } from '../rule.js';
import { DIGEST } from './commands.js';
import { lineBefore } from './line.js';
import { readName } from './names.js';
import { isOpaque, isPlausible } from './plausible.js';

const MAX_HEADER = 1024;
const MAX_COLUMNS = 4;
const NOUNS = ['passw', 'secret', 'token', 'api_key'];
const ANCHORS = [',', ';', '\t', ',"', '| '].flatMap((mark) => NOUNS.map((noun) => mark + noun));
const HEADING = /[A-Za-z][\w -]*/g;
/** Short headings and nothing else. A list of arguments has a space after each comma, and is not one. */
const HEADER =
  /^(?:\xef\xbb\xbf)?(?:"?[\w .#-]{0,40}"?(?:[,;\t](?! )|\r?$))+$|^\|[\w |*-]+\|\r?$|^COPY .* FROM stdin;\r?$/;
const CELL = /(?<=")[^"\r\n]{4,200}(?=")|[^\s,;|"]{4,200}(?= {0,40}(?:[,;|\t\r\n]|$))/y;

/** A table is a run of lines that hold its delimiter, and only the first is its header. So no row is read twice. */
function endOfTable(text: string, start: number, header: string): number | undefined {
  const delimiter = header.startsWith('COPY ') ? '\t' : (/[,;\t|]/.exec(header)?.[0] ?? '');
  if (start > 0 && lineBefore(text, start - (text[start - 2] === '\r' ? 2 : 1)).includes(delimiter)) return undefined;
  let end = start + header.length + 1;
  while (end < Math.min(text.length, start + MAX_REACH)) {
    const row = text.slice(end, end + MAX_HEADER).split('\n', 1)[0] as string;
    if (!row.includes(delimiter)) break;
    end += row.length + 1;
  }
  return end;
}

function readTable({ input, index }: RegExpExecArray): RuleMatch[] {
  const before = input.slice(Math.max(0, index - MAX_HEADER), index);
  const lineStart = index - before.length + before.lastIndexOf('\n') + 1;
  const [line = '', next] = input.slice(lineStart, lineStart + MAX_HEADER).split('\n', 2);
  if (next === undefined || !HEADER.test(line) || (line[0] === '|' && !/^\|[ :]*-/.test(next))) return [];
  const earlier = input.slice(lineStart, index).toLowerCase();
  const end = ANCHORS.some((anchor) => earlier.includes(anchor)) ? undefined : endOfTable(input, lineStart, line);
  if (end === undefined) return [];
  const headings = [...line.matchAll(HEADING)].filter(([heading]) => readName(heading).strong);
  return headings.slice(0, MAX_COLUMNS).flatMap(({ 0: heading, index: at }) => {
    const name = heading.trimEnd();
    const column = readName(name);
    return readColumn(input.slice(0, end), lineStart + at, lineStart + at + name.length, CELL).flatMap(
      (cell): RuleMatch[] => {
        const [value, isPassword] = [input.slice(cell.start, cell.end), column.role === 'password'];
        // A table may as well say whether a password is needed, or list the tokens of a grammar.
        if (!isPlausible(value, column) || !(isOpaque(value) || (isPassword && /[a-z].*\d|\d.*[a-z]/i.test(value))))
          return [];
        return [{ ...cell, name, form: isPassword && DIGEST.test(value) ? 'hash' : 'command', quoted: false }];
      },
    );
  });
}

export const columnRule: Rule = {
  id: 'credential-column',
  title: 'Credential in a column',
  kind: 'generic',
  label: 'generic-secret',
  files: { pattern: /\.[ctp]sv$/i, example: 'export/users.csv' },
  anchors: ['from stdin;', ...ANCHORS],
  pattern: /^[^\n]|from stdin;|(?<=[\w"])[,;\t]"?[a-z]|(?<![^\n ])\| [a-z]/i,
  extract: readTable,
  examples: [
    '\nid,email,password\n1,ana@acme.io,{alnum:16}\n',
    '\n| User | Password |\n|---|---|\n| ops | {alnum:16} |\n',
    '\nCOPY users (id, api_token) FROM stdin;\n1\t{alnum:24}\n',
  ],
  nearMisses: ['\nid,email,password\n1,{alnum:16},\n', '\nservice,password\nmail,required\n'],
};
