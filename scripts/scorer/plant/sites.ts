/** Places in real files where someone in a hurry would write a credential in place of a reference to it. */
import { readName } from '../../../src/scanners/rules/generic/names.js';
import { dialectOf } from '../../../src/scanners/text/path-class.js';
import type { TextFile } from '../harvest.js';
import type { Dice } from './values.js';

export interface Site {
  readonly start: number;
  readonly end: number;
  readonly name: string;
  /** What it replaces: a read of the environment, another variable, or an empty value. */
  readonly kind: 'environment' | 'variable' | 'blank';
}

const MAX_LINE_LENGTH = 240;
const LINK = String.raw`(?<name>[A-Za-z_][\w.-]*)["']?\]?(?:: ?[A-Za-z]+)? *(?:=>|:=|=(?!=)|:(?!:)) *`;
const ENDS = String.raw`(?=[,;)} ]*\r?$)`;
const READS_ENVIRONMENT = String.raw`(?:[\w.:$]*(?:env|Env|ENV)[\w.:!]*|config|[\w.]*(?:getProperty|Configuration))(?:\([^()]+\)|\[[^\]]+\])!?|[\w.]*env\.\w+!?`;
const TEMPLATED = String.raw`["']?(?:\$\{\{[^{}]+\}\}|\{\{[^{}]+\}\}|<%=[^%]+%>|\$\{[^{}]+\}|\$\(\w+\)|\$\w+|%env\([^()]+\)%)["']?`;
const site = (value: string): RegExp => new RegExp(`${LINK}(?<value>${value})${ENDS}`, 'd');

const IN_CODE = [
  ['environment', site(READS_ENVIRONMENT)],
  ['variable', site(String.raw`[$@]?[a-z]\w*(?:(?:\.|->)\w+)+`)],
  ['blank', site(`""|''|nil|null|None`)],
] as const;
const IN_SETTINGS = [
  ['environment', site(TEMPLATED)],
  ['blank', site(`""|''|(?<==)`)],
] as const;
/** What is given to these only tells of a credential. */
const DESCRIBES = /(?:id|name|user|length|timeout|configured|enabled)$/i;
const NO_ASSIGNMENT = /^\s*(?:#|\/\/|\*|<)|\b(?:if|unless|while|case)\b|&&|\?/;

export function sitesIn({ path, text }: TextFile): Site[] {
  const dialect = dialectOf(path);
  if (dialect === 'prose') return [];
  return [...text.matchAll(/^.*(?:pass|pwd|secret|token|key).*$/gim)].flatMap(({ 0: line, index }) => {
    if (line.length > MAX_LINE_LENGTH) return [];
    for (const [kind, pattern] of dialect === 'code' ? IN_CODE : IN_SETTINGS) {
      const found = pattern.exec(line);
      const [name, span] = [found?.groups?.name ?? '', found?.indices?.groups?.value];
      if (!span || DESCRIBES.test(name) || NO_ASSIGNMENT.test(line.slice(0, span[0]))) continue;
      // `key: ${{ secrets.DEPLOY_TOKEN }}` is a credential by the name of what it reads.
      const read = kind === 'environment' ? (/[A-Z][A-Z\d]*_[A-Z\d_]+/.exec(line.slice(span[0]))?.[0] ?? '') : '';
      const credential = [read, name].find((text) => readName(text).strong && !/^GITHUB_TOKEN$|s$/.test(text));
      if (credential) return [{ start: index + span[0], end: index + span[1], name: credential, kind }];
    }
    return [];
  });
}

/** The text that takes a site's place: the bare literal, or the reference with the literal as its fallback. */
export function literalFor({ path, text }: TextFile, { start, end, kind }: Site, value: string, dice: Dice): string {
  const dialect = dialectOf(path);
  const reference = text.slice(start, end);
  const quote = /\.(?:[jt]sx?|py|rb|php|ya?ml|sh)$/.test(path) ? dice.pick(['"', "'"]) : '"';
  const quoted = quote + value + quote;
  if (kind === 'environment' && dice.chance(0.2)) {
    if (dialect === 'code' && /^[^,]*\)$/.test(reference) && /\.(?:py|rb|php|exs?)$/.test(path))
      return `${reference.slice(0, -1)}, ${quoted})`;
    if (dialect === 'code' && /\.(?:[jt]s|rb)$/.test(path)) return `${reference} || ${quoted}`;
    if (/^\$\{\w+\}$/.test(reference) && /^[\w!@.+-]+$/.test(value)) return `${reference.slice(0, -1)}:-${value}}`;
  }
  const needsQuotes = dialect === 'code' || dialect === 'data' || !/^\w[\w!@%^*+./=#-]*$/.test(value);
  return needsQuotes || (dice.chance(0.3) && !/^\s*- \w+=$/.test(text.slice(text.lastIndexOf('\n', start) + 1, start)))
    ? quoted
    : value;
}
