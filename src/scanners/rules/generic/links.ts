/** What may stand between a name and its value, in code, configuration, markup and command lines. */
import type { Form } from '../rule.js';
import { QUOTE, WRAPPER } from './literals.js';

const BLANKS = '[ \\t]{0,40}';
const BREAK = `${BLANKS}\\r?\\n${BLANKS}`;
const NEXT_LINE = `(?:[|>]-?)?${BREAK}`;
/** The end of a name that is itself quoted, subscripted, called or emphasised. */
const CLOSE = String.raw`(?:\}|\*\*|\(\))?${QUOTE}?[\])]?${BLANKS}`;
const LITERAL = `(?=${WRAPPER}${QUOTE})`;
const YAML_TAG = String.raw`(?:(?:!!\w{3,6}|!unsafe|&[\w-]{1,40}) (?=\S))?`;

/** The first that fits is taken. */
export const LINKS: readonly (readonly [Form, readonly string[]])[] = [
  [
    'entry',
    [
      // `name: X` and then `value: …`, as attributes, members or elements.
      String.raw`${QUOTE}?(?::(?= ?\{|\r?\n))?[\s,{]{1,60}${QUOTE}?(?:android:|Parameter)?value${QUOTE}? ?[:=]${BLANKS}`,
      String.raw`(?:<\/(?:key|name)|")>\s{0,60}<(?:string|value)>`,
      // A variable's default in Terraform and in CloudFormation.
      String.raw`" \{[^{}]{0,200}?\s(?:default|value|plaintext_value|secret_data) {0,20}= ?`,
      // A parameter's value after its other attributes, and on a command line.
      String.raw`${QUOTE}?,?\r?\n(?: {1,20}"?(?:type|description|sensitive|overwrite)"? {0,20}[:=] [^\n]{1,120}\n){1,3} {1,20}"?value"? {0,20}[:=] `,
      String.raw`${QUOTE}? (?:--type \S{1,14} )?--(?:value|body)[ =]`,
      String.raw`:\r?\n(?: {1,20}\w{1,30}: [^\n]{1,120}\n){0,4} {1,20}default: `,
      // PHP's serialised strings.
      String.raw`\\?";s:\d{1,4}:`,
    ],
  ],
  [
    'comparison',
    [String.raw`${CLOSE}(?:[=!]==?|\.(?:equals|toBe|toEqual|to(?:\.| )eq(?:ual)?)\(?)${BLANKS}${LITERAL}`],
  ],
  [
    'fallback',
    [
      String.raw`${CLOSE}(?:\|\|=?|\?\?=?|\?:|or )${BLANKS}${LITERAL}`,
      String.raw`:[-=](?<=\$\{\w{1,60}..)`,
      String.raw`(?:(?:["']|(?<=\s:\w{1,60})),[^()\n]{0,60}?|(?:: [\w[\] |]{1,24})? ?= ?[\w.]{1,30}\()\bdefault(?:_?value)? ?[=:] ?${LITERAL}`,
      String.raw` ?[=:] [\w.!]{1,40} \? ${LITERAL}`,
    ],
  ],
  [
    'assignment',
    [
      // The second of two names, given the second of two values.
      String.raw` :?= (?=["'])(?<=(?:^|\n)${BLANKS}\w{1,30}, \w{1,40} :?= )["'][^"'\n]{0,80}["'], ${LITERAL}`,
      // After a type, a property's accessors or an SQL account.
      String.raw`(?:\??: ?[\w&'<>[\]?.| ]{1,24} | (?:as )?string |\[\w{0,12}\] ?| \{ get;[\w ;]{0,20}\} | for \S{1,80} )=\s{0,20}(?:${LITERAL}|(?=[[{]))`,
      `${CLOSE}(?:=>|(?:, (?:_|err) )?(?::{1,3}|[?+.])?=(?![=~])|<-)(?:${NEXT_LINE}${LITERAL}|${BLANKS})`,
      // Kotlin and Scala pairs, Ruby blocks, C++ initialisers and Erlang binaries.
      String.raw`(?:" (?:to|->) |["']?\) \{ |\{|(?:>>)?(?:,| =>) <<)(?=["'])`,
    ],
  ],
  [
    'colon',
    [
      String.raw`${CLOSE}(?::(?!:)|\xef\xbc\x9a)(?:\*\*)?${BLANKS}${YAML_TAG}(?:${NEXT_LINE}(?![A-Za-z]{1,20}_\w{1,60}=[^=\s])(?=(?:- )?[\w+/="'.-]{8,4096}\r?(?:\n|$))(?:- )?)?`,
    ],
  ],
  ['pair', [String.raw`${QUOTE}\)?,\s{0,40}${LITERAL}`, String.raw`(?<=\w)\)?, ?(?=["'][^"'\s]{8})`]],
  ['call', [String.raw`\(\s{0,40}${LITERAL}`]],
  [
    'element',
    [
      String.raw`"?(?: [\w:]{1,20}="[^"<>]{0,160}"){0,3}>(?:<!\[CDATA\[|${BREAK})?(?=[^<>\s]{4,4096}(?:(?:${BREAK})?<\/|\]\]>))`,
    ],
  ],
  [
    'flag',
    [
      String.raw`[ \t](?<=\s--?[\w.-]{2,60}[ \t])${BLANKS}(?!-)`,
      String.raw`\r?\n(?<=- --[\w.-]{2,60}\r?\n)${BLANKS}- (?!-)`,
    ],
  ],
  [
    'spaced',
    [
      String.raw` is:? (?<=(?:password|passphrase|token|secret|key) is:? )(?=\S{0,40}\d)`,
      String.raw`[ \t]{1,40}(?=[NE@]?["']|[^\s(\x60]{4,200}[ \t]{0,4}(?:\r?\n|$|account |login ))`,
    ],
  ],
];
