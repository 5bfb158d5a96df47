/** Passwords that a program or a statement takes by position or by a one-letter option. */
import type { Rule, RuleMatch } from '../rule.js';
import { readName } from './names.js';
import { isPlausible } from './plausible.js';
import { positional } from './positional.js';

/** A command goes on past a line that ends in a backslash. */
const ARGUMENTS = String.raw`(?:\.exe)?(?=[ \t])(?:[^\r\n|;]|(?<=\\)\r?\n){0,200}?[ \t]`;
const WORD = String.raw`(?:\\?["'])?((?<=")[^"\\\r\n]{1,200}|(?<=')[^'\r\n]{1,200}|(?!-)[^\s"'\x60\\;)]{1,200})`;
const COMMANDS = [
  `(?:mysql(?:dump|admin)?|mariadb)${ARGUMENTS}-p`,
  `(?:sshpass|(?:docker|podman|az|oc|helm registry) login|mongo(?:sh|dump|restore)?)${ARGUMENTS}-p ?`,
  `redis-cli${ARGUMENTS}-a `,
  `ldap(?:search|add|modify|delete)${ARGUMENTS}-w `,
  `(?:sqlcmd|zip|mosquitto_[ps]ub)${ARGUMENTS}-P ?`,
  String.raw`openssl (?:enc|aes[\w-]{0,12})${ARGUMENTS}-[kK] `,
  String.raw`smbclient${ARGUMENTS}-U ?[\w.\\/-]{1,60}%`,
  String.raw`net use${ARGUMENTS}\/user:\S{1,60} (?![/*])`,
  String.raw`rabbitmqctl (?:add_user|change_password) \S{1,60} `,
  String.raw`htpasswd -\w{0,4}b\w{0,4} \S{1,100} \S{1,60} `,
  String.raw`ConvertTo-SecureString (?:-String )?(?=[^\r\n]{1,200}-AsPlainText)`,
];
const CURL = String.raw`curl${ARGUMENTS}(?:-u ?|--(?:proxy-)?user[ =])["']?[^\s:"']{1,80}:([^\s"'\x60\\]{1,200})`;
const PIPED = [
  String.raw`echo ["']?[\w.-]{1,32}:([^\s"'|]{1,200})(?=["']? ?\| ?(?:sudo )?chpasswd)`,
  String.raw`echo (?:-n )?["']?([^\s"'|]{1,200})(?=["']? ?\| ?(?:sudo -S|passwd --stdin|[^\n|]{1,120}--password-stdin))`,
];

const ROW_VALUE = /\s*(?:N?'((?:[^'\n]|'')*)'|\w+\([^()]*\)|[\w.-]+)\s*(?:,|\))/dy;
const NEXT_ROW = /\s*,\s*\(/y;
export const DIGEST = /^(?:[\da-f]{8}){4,16}$|^[\w+/]{22,86}={1,2}$/i;
const INSERT_REACH = 8 * 1024;

/** Reads the column that is named for a credential from each row. */
function readInsert({ input, index, 0: head, 1: columnList = '' }: RegExpExecArray): RuleMatch[] {
  const columns = columnList.split(',').map((column) => column.replace(/\W/g, ''));
  if (!columns.some((column) => readName(column).strong)) return [];
  const from = index + head.length;
  const rows = input.slice(from, from + INSERT_REACH);
  const matches: RuleMatch[] = [];
  for (let at = 0; ; at = NEXT_ROW.lastIndex) {
    for (const name of columns) {
      ROW_VALUE.lastIndex = at;
      const cell = ROW_VALUE.exec(rows);
      if (!cell) return matches;
      at = ROW_VALUE.lastIndex;
      const [start, end] = cell.indices?.[1] ?? [0, 0];
      const [column, value] = [readName(name), rows.slice(start, end)];
      if (!column.strong || !isPlausible(value, column)) continue;
      const form = column.role === 'password' && DIGEST.test(value) ? 'hash' : 'command';
      matches.push({ start: from + start, end: from + end, name, form, quoted: true });
    }
    NEXT_ROW.lastIndex = at;
    if (!NEXT_ROW.test(rows)) return matches;
  }
}

export const commandRules: readonly Rule[] = [
  positional({
    id: 'command-password',
    title: 'Password on a command line',
    form: 'command',
    holds: 'password',
    anchors: [
      ...['mysql ', 'mysqldump', 'mysqladmin', 'mariadb ', 'sshpass', 'docker login', 'podman login', 'az login'],
      ...['oc login', 'helm registry', 'mongo ', 'mongosh', 'mongodump', 'mongorestore', 'redis-cli', 'ldapsearch'],
      ...['ldapadd', 'ldapmodify', 'ldapdelete', 'sqlcmd', 'htpasswd', 'ConvertTo-Secure', 'curl ', 'echo ', 'zip -'],
      ...['mosquitto_', 'openssl enc', 'openssl aes', 'smbclient', 'net use', 'rabbitmqctl'],
    ],
    pattern: new RegExp([`(?:${COMMANDS.join('|')})${WORD}`, CURL, ...PIPED].join('|')),
    examples: [
      'mysql -u app -p{alnum:20} shop',
      'curl -u ci:{alnum:20} https://ci.internal',
      "sshpass -p '{alnum:20}' ssh db",
    ],
    nearMisses: ['mysql -u app -p shop', 'curl -u "ci:$CI_PW" https://ci.internal'],
  }),
  positional({
    id: 'sql-password',
    title: 'Password in an SQL statement',
    form: 'command',
    holds: 'password',
    anchors: ['identified '],
    pattern: new RegExp(
      String.raw`identified (?:with \w{1,40} )?by (?:password )?(?=\\?["']|\w{1,40}[\d_;]|(?<=(?:create|alter) user \S{1,60} identified by ))${WORD}`,
      'i',
    ),
    examples: ["CREATE USER app IDENTIFIED BY '{alnum:20}';"],
    nearMisses: ['a row is identified by position', "CREATE USER app IDENTIFIED BY '${DB_PW}';"],
  }),
  {
    id: 'sql-insert',
    title: 'Credential in an inserted row',
    kind: 'generic',
    label: 'generic-secret',
    anchors: ['insert into '],
    pattern: /insert into [^\s(]{1,80} ?\(([^()]{1,600})\)\s{0,40}values\s{0,40}\(/i,
    extract: readInsert,
    examples: ["INSERT INTO users (id, name, password) VALUES (1, 'ops', '{alnum:20}');"],
    nearMisses: ["INSERT INTO users (id, name, password) VALUES (1, '{alnum:20}', NULL);"],
  },
];
