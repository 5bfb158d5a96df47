/** A value that stands before the name that gives it away. */
import type { Rule, RuleMatch } from '../rule.js';
import { lineBefore } from './line.js';
import { readName } from './names.js';
import { isOpaque, isPlausible } from './plausible.js';

const NAMED = String.raw`([\w$.>["'(-]{2,80})`;
const VALUE_BEFORE = /["']([^"'\s]{4,200})$/;

function readReversed(found: RegExpExecArray): RuleMatch[] {
  const [, compared, listed, entryName] = found;
  const nameText = /[\w-]+(?=\W*$)/.exec((compared ?? entryName) as string)?.[0] ?? '';
  const name = readName(nameText);
  if (!name.strong) return [];
  const value = listed ?? VALUE_BEFORE.exec(lineBefore(found.input, found.index))?.[1];
  // A word on the left of a comparison is mostly a keyword that a parser looks for.
  if (!value || !isPlausible(value, name) || !(listed || isOpaque(value) || /\d/.test(value))) return [];
  const start = listed ? found.index + found[0].indexOf(listed, 'value: '.length) : found.index - value.length;
  const form = listed ? 'entry' : 'comparison';
  return [{ start, end: start + value.length, name: nameText, form, quoted: !listed }];
}

export const reversedRule: Rule = {
  id: 'generic-value-first',
  title: 'Credential written before its name',
  kind: 'generic',
  label: 'generic-secret',
  anchors: ['".equals', '" ==', "' ==", '" !=', "' !=", '", forHTTP', '- value: '],
  pattern: new RegExp(
    String.raw`["'](?:\.equals\(| [=!]==? |, forHTTPHeaderField: )${NAMED}|` +
      String.raw`- value: ["']?([^\s"']{4,200})["']?\r?\n {1,40}name: ([\w.-]{2,60})`,
  ),
  extract: readReversed,
  reach: 'near',
  examples: ['if ("{alnum:20}".equals(password)) admit();', '- value: {alnum:20}\n  name: DB_PASSWORD'],
  nearMisses: ['if ("{alnum:20}".equals(orderId)) ship();', 'if ("import" == token) skip();'],
};
