/**
 * Tells names from literals, comments and prose. A line's meaning depends on what is open where it starts, so a text
 * is read from its beginning, once, and only as far as somebody asks. Whatever cannot be read is `text`.
 */
import { firstEndingAfter, type Span } from '../../../domain/spans.js';
import { codeLexer } from './code.js';
import { type Language, languageOf, TYPESCRIPT } from './languages.js';
import { markupLexer } from './markup.js';
import { keyValueLexer, yamlLexer } from './settings.js';
import { shellLexer } from './shell.js';
import { type Lexer, type Region, Tape, type Token } from './tape.js';
import { wordsOf } from './words.js';

export type { Token, TokenKind } from './tape.js';

/** `table` is for rows of cells, in which nothing is a name. */
export type Family = 'code' | 'yaml' | 'settings' | 'markup' | 'shell' | 'table' | 'unknown';

type Grammar = Language | Exclude<Family, 'code'>;

const SHEBANG = /^#!.*\b(?:ba|da|z|k)?sh\b/;
/** A sample or template of a file is written like that file. */
const COPY_SUFFIX = /(?:\.(?:example|sample|dist|template|tmpl|tpl|j2|erb|in|bak|orig|old|default|local))+$/;
const FAMILIES: readonly (readonly [Grammar, RegExp])[] = [
  ['yaml', /\.ya?ml$/],
  ['markup', /\.(?:x?html?|xml|xaml|resx|plist|svg|vue|svelte|\w+proj|props|config|jsp|hbs|cshtml|razor|blade\.php)$/],
  [
    'shell',
    /\.(?:(?:ba|z|k)?sh|bats|mk|envrc|bashrc|zshrc|profile|dockerfile)$|(?:^|\/)(?:make|docker|container)file[^/]*$/,
  ],
  [
    'settings',
    /\.(?:toml|ini|cfg|cnf|properties|env|npmrc|pypirc|gitconfig|service)$|(?:^|\/)(?:\.env[^/]*|credentials)$/,
  ],
  ['table', /\.[ct]sv$/],
];
/** A word that the window cuts is read whole, with enough beside it to tell code from prose. */
const WORD_MARGIN = 80;
const BYTE_ORDER_MARK = /\ufeff|\xef\xbb\xbf/y;

function readScript(tape: Tape, end: number): void {
  const [script, lexer, offset] = [new Tape(tape.text.slice(tape.at, end)), codeLexer(TYPESCRIPT), tape.at];
  while (!script.isDone) lexer(script);
  for (const region of script.regions)
    tape.regions.push({ ...region, start: region.start + offset, end: region.end + offset });
  tape.at = end;
}

const LEXERS: Readonly<Record<Exclude<Family, 'code'>, () => Lexer>> = {
  yaml: yamlLexer,
  settings: () => keyValueLexer(true),
  unknown: () => keyValueLexer(false),
  markup: () => markupLexer(readScript),
  shell: () => shellLexer,
  table: () => (tape) => tape.emit('text', tape.text.length),
};

let last: { path: string; grammar: Grammar } | undefined;

function grammarOf(path: string | undefined): Grammar {
  if (path === undefined) return 'table';
  if (last?.path !== path) {
    const name = path.toLowerCase().replace(COPY_SUFFIX, '');
    last = { path, grammar: languageOf(name) ?? FAMILIES.find(([, pattern]) => pattern.test(name))?.[0] ?? 'unknown' };
  }
  return last.grammar;
}

export class Syntax {
  readonly text: string;
  readonly family: Family;
  readonly #tape: Tape;
  readonly #lexer: Lexer;
  readonly #hasBareValues: boolean;

  /** `text` has one character for each byte, or is an ordinary string. Offsets count its characters. */
  constructor(text: string, path: string | undefined) {
    const grammar = grammarOf(path);
    const chosen = grammar === 'unknown' && SHEBANG.test(text.slice(0, 80)) ? 'shell' : grammar;
    this.text = text;
    this.family = typeof chosen === 'string' ? chosen : 'code';
    this.#lexer = typeof chosen === 'string' ? LEXERS[chosen]() : codeLexer(chosen);
    this.#hasBareValues = typeof chosen !== 'string' && chosen.hasBareValues === true;
    this.#tape = new Tape(text);
    this.#tape.at = this.#tape.peek(BYTE_ORDER_MARK)?.[0].length ?? 0;
  }

  /** The whole tokens that overlap this range, in order. Only white space lies between them. */
  tokensIn(from: number, to: number): Token[] {
    const regions = this.#readTo(to);
    const tokens: Token[] = [];
    for (let index = firstEndingAfter(regions, from); (regions[index]?.start ?? to) < to; index++) {
      const region = regions[index] as Region;
      if (region.kind !== 'code') tokens.push(region as Token);
      else {
        const window = {
          start: Math.max(region.start, from - WORD_MARGIN),
          end: Math.min(region.end, to + WORD_MARGIN),
        };
        tokens.push(
          ...wordsOf(this.text, window, this.#hasBareValues).filter(({ start, end }) => end > from && start < to),
        );
      }
    }
    return tokens;
  }

  tokenAt(offset: number): Token | undefined {
    return this.tokensIn(offset, offset + 1)[0];
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  #readTo(offset: number): readonly Region[] {
    const tape = this.#tape;
    while (tape.at < offset && !tape.isDone) {
      const before = tape.at;
      this.#lexer(tape);
      if (tape.at === before) tape.emit('text', before + 1);
    }
    return tape.regions;
  }
}

/** A file's hits come one after another. A few are kept, since the texts decoded from it come in between. */
const recent: { grammar: Grammar; syntax: Syntax }[] = [];
const MAX_RECENT = 4;

/** The syntax of a text, chosen by its path. With no path, all of it is `text`. Asking again costs nothing. */
export function readSyntax(text: string, path: string | undefined): Syntax {
  const grammar = grammarOf(path);
  const index = recent.findIndex((entry) => entry.grammar === grammar && entry.syntax.text === text);
  const entry = (index < 0 ? undefined : recent.splice(index, 1)[0]) ?? { grammar, syntax: new Syntax(text, path) };
  if (recent.unshift(entry) > MAX_RECENT) recent.pop();
  return entry.syntax;
}
