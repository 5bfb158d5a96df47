/** How each programming language writes its strings and comments. Everything else in a program is code. */
import { CLOSING, type Enclosure, LINE_COMMENT } from './enclosures.js';

/** A pattern for an opening mark, with no capturing group, and what the mark opens. */
export type Opening = readonly [string, Enclosure | ((mark: string) => Enclosure) | 'here' | 'regex' | 'element'];

export interface Language {
  readonly openings: readonly Opening[];
  /** A bare word can be a value, or the syntax is too irregular to be sure that it is none. */
  readonly hasBareValues?: true;
}

const { raw } = String;
const string = (close: string, more: Partial<Enclosure> = {}): Enclosure => ({
  kind: 'string',
  close,
  escape: '\\',
  ...more,
});
const long = (close: string, more: Partial<Enclosure> = {}): Enclosure => string(close, { isMultiline: true, ...more });
const verbatim = (close: string): Enclosure => long(close, { escape: undefined });
const comment = (close: string, nests?: string): Enclosure => ({ kind: 'comment', close, isMultiline: true, nests });
const text = (close: string): Enclosure => ({ kind: 'text', close, isMultiline: true });
/** As in `%w(…)` or `q{…}`: the mark's last character chooses the closing one. */
function delimited(mark: string): Enclosure {
  const open = mark.slice(-1);
  return long(CLOSING[open] ?? open, { nests: CLOSING[open] && open });
}

const HASH: Opening = ['#', LINE_COMMENT];
const DASHES: Opening = ['--', LINE_COMMENT];
const SLASHES: readonly Opening[] = [
  ['//', LINE_COMMENT],
  [raw`/\*`, comment('*/')],
];
const NESTING_SLASHES: readonly Opening[] = [
  ['//', LINE_COMMENT],
  [raw`/\*`, comment('*/', '/*')],
];
const QUOTES: Opening = [`["']`, (mark) => string(mark)];
const LONG_QUOTES: Opening = ['["\'`]', (mark) => long(mark)];
const TRIPLE_QUOTES: Opening = [`"""|'''`, (mark) => long(mark)];
/** Where an apostrophe also marks a lifetime, a type or a symbol. */
const CHARACTER: Opening = [raw`'(?=(?:\\.[^'\n]{0,8}|[^'\\\n]|[\x80-\xff]{2,4})')`, string("'")];
/** After these an operand is due, so `/` and `<` are no operators. */
const OPERAND_DUE = raw`(?:^|[(,=:[!&|?{;~+]|=>|\b(?:return|yield|case|when|if|unless|and|or|not|default))\s{0,200}`;
const REGEX: Opening = [raw`/(?<=${OPERAND_DUE}/)|/(?<=[\w)] /)(?![\s=])`, 'regex'];
const HERE_DOCUMENT: Opening = [raw`<<(?=[-~]?["'\x60]?[A-Z_]|[-~]["']?[a-z]|["'][a-z])`, 'here'];
const DOLLAR = { interpolations: ['${'] };
const POUND = { interpolations: ['#{'] };

const SCRIPT: readonly Opening[] = [...SLASHES, ['^#!', LINE_COMMENT], QUOTES, ['`', long('`', DOLLAR)], REGEX];
export const JAVASCRIPT: Language = {
  openings: [...SCRIPT, [raw`<(?<=${OPERAND_DUE}<)(?=>|[A-Za-z][\w.:-]*[\s/>])(?!\w+ extends |[A-Z]>\()`, 'element']],
};
export const TYPESCRIPT: Language = { openings: SCRIPT };

const PYTHON: readonly Opening[] = [
  HASH,
  TRIPLE_QUOTES,
  [raw`["'](?<=\b(?:[fF][rR]?|[rR][fF]).)(?![^"'\n]*\{\{)`, (mark) => string(mark, { interpolations: ['{'] })],
  QUOTES,
];
const RUBY: readonly Opening[] = [
  HASH,
  [raw`=begin(?<=(?:^|\n)=begin)`, comment('\n=end')],
  [raw`__END__(?<=\n__END__)`, text('\0')],
  [raw`["\x60](?<![$]["\x60]|[ (]\?")`, (mark) => long(mark, POUND)],
  [raw`'(?<![$]'|[ (]\?')`, long("'")],
  [raw`%[qQwWiIrsx][^\w\s]|%(?<![\w)\]]%)[([{<|!/]`, delimited],
  HERE_DOCUMENT,
  REGEX,
];
const PHP: readonly Opening[] = [
  [raw`\?>|^(?!<\?)(?=\s*<|[^]{0,4000}<\?)`, text('<?')],
  ...SLASHES,
  [raw`#(?!\[)`, LINE_COMMENT],
  LONG_QUOTES,
  ['<<<', 'here'],
];
const PERL: readonly Opening[] = [
  [raw`#(?<!\$#)`, LINE_COMMENT],
  [raw`=(?<=(?:^|\n)=)(?=[a-z])`, comment('\n=cut')],
  [raw`__(?:END|DATA)__`, text('\0')],
  [raw`\b(?<![$@%])q[qwrx]? ?[([{</|!]`, delimited],
  LONG_QUOTES,
  HERE_DOCUMENT,
  REGEX,
];
const C: readonly Opening[] = [
  ...SLASHES,
  [raw`"(?<=R")\w{0,16}\(`, (mark) => verbatim(`)${mark.slice(1, -1)}"`)],
  ['"', string('"')],
  CHARACTER,
];
const C_SHARP: readonly Opening[] = [
  ...SLASHES,
  ['"{3,}(?<!@"+)', verbatim],
  [raw`"(?<=@\$?")`, { ...verbatim('"'), quoted: /""/y }],
  [raw`"(?<=\$")(?![^"\n]*\{\{)`, string('"', { interpolations: ['{'] })],
  [raw`#(?:region|error|warning)\b`, LINE_COMMENT],
  QUOTES,
];
const RUST: readonly Opening[] = [
  ...NESTING_SLASHES,
  [raw`(?<=\b[bc]?r)#*"`, (mark) => verbatim(`"${mark.slice(0, -1)}`)],
  ['"', long('"')],
  CHARACTER,
];
const SWIFT: readonly Opening[] = [
  ...NESTING_SLASHES,
  ['#{1,8}"(?:"")?', (mark) => verbatim([...mark].reverse().join(''))],
  TRIPLE_QUOTES,
  ['"', string('"', { interpolations: ['\\('] })],
];
const GROOVY: readonly Opening[] = [...SLASHES, TRIPLE_QUOTES, ['"', string('"', DOLLAR)], QUOTES, REGEX];
const ELIXIR: readonly Opening[] = [
  HASH,
  TRIPLE_QUOTES,
  ['~[a-zA-Z][([{</|]', delimited],
  [`["']`, (mark) => long(mark, POUND)],
];
const LUA: readonly Opening[] = [
  [raw`--\[=*\[`, (mark) => comment(mark.slice(2).replaceAll('[', ']'))],
  DASHES,
  [raw`\[=*\[`, (mark) => verbatim(mark.replaceAll('[', ']'))],
  QUOTES,
];
const SQL: readonly Opening[] = [
  DASHES,
  [raw`/\*`, comment('*/')],
  [raw`#(?= )`, LINE_COMMENT],
  [raw`(?<=\bstdin);`, text('\n\\.')],
  [raw`\$[a-z]*\$`, verbatim],
  [`["']`, (mark) => long(mark)],
];
const POWERSHELL: readonly Opening[] = [
  ['<#', comment('#>')],
  HASH,
  [`@["']`, (mark) => verbatim(`\n${mark.slice(1)}@`)],
  ['"', long('"', { escape: '`', interpolations: ['$('] })],
  ["'", verbatim("'")],
];

const LANGUAGES: readonly (readonly [RegExp, Language])[] = [
  [/\.[cm]?ts$/, TYPESCRIPT],
  [/\.(?:[cm]?js|[jt]sx)$/, JAVASCRIPT],
  [/\.(?:json\w?|ipynb|map|tfstate|har|jwk)$/, { openings: [...SLASHES, QUOTES], hasBareValues: true }],
  [/\.(?:py[iw]?|bzl|star|graphql)$/, { openings: PYTHON }],
  [/\.(?:rb|rake|gemspec|ru|cr)$|(?:^|\/)(?:gem|rake|vagrant|fast|pod)file$/, { openings: RUBY }],
  [/(?<!\.blade)\.php$/, { openings: PHP }],
  [/\.(?:[ch](?:pp|c|xx)?|mm?|ino|proto)$/, { openings: C }],
  [/\.cs$/, { openings: C_SHARP }],
  [/\.go$/, { openings: [...SLASHES, QUOTES, ['`', verbatim('`')]] }],
  [/\.rs$/, { openings: RUST }],
  [/\.swift$/, { openings: SWIFT }],
  [/\.java$/, { openings: [...SLASHES, TRIPLE_QUOTES, QUOTES] }],
  [
    /\.(?:kts?|scala|sbt)$/,
    { openings: [...NESTING_SLASHES, ['"""', verbatim], ['"', string('"', DOLLAR)], CHARACTER] },
  ],
  [/\.(?:groovy|gradle|dart)$|(?:^|\/)jenkinsfile$/, { openings: GROOVY }],
  [/\.(?:tf|tfvars|hcl)$/, { openings: [...SLASHES, HASH, ['"', string('"', DOLLAR)], ['<<(?=-?\\w)', 'here']] }],
  [/\.exs?$/, { openings: ELIXIR }],
  [/\.lua$/, { openings: LUA }],
  [/\.r$/, { openings: [HASH, LONG_QUOTES] }],
  [/\.p[lm]$/, { openings: PERL, hasBareValues: true }],
  [/\.sql$/, { openings: SQL, hasBareValues: true }],
  [/\.ps[dm]?1$/, { openings: POWERSHELL, hasBareValues: true }],
  [/\.(?:s?css|less)$/, { openings: [...SLASHES, QUOTES], hasBareValues: true }],
];

/** `path` is in lower case. */
export const languageOf = (path: string): Language | undefined =>
  LANGUAGES.find(([pattern]) => pattern.test(path))?.[1];
