/** What the settings say about an occurrence: an allowlist may accept it, and an imported rule may insist on it. */
import { fact, hasFact, settlingFact } from '../../domain/facts.js';
import { type Allowlist, GENERIC_RULES, namesRule } from '../../domain/settings.js';
import type { RuleSelection } from '../engine/detector.js';
import { decodeBytes, type Hit } from '../engine/hit.js';
import type { HitGroup } from '../engine/overlaps.js';
import { pathTest, patternTest } from '../engine/patterns.js';
import { pathAt } from '../sources/place.js';
import type { Occurrence, SettingsJudge } from './occurrences.js';

/** How much of a line a pattern sees on each side of the value. A minified file is one line. */
const LINE_REACH_BYTES = 2000;

const judgedValue = ({ own, value }: Hit): string => own?.judged ?? value;

function lineBefore({ text, match: { start } }: Hit): string {
  const before = text.slice(Math.max(0, start - LINE_REACH_BYTES), start);
  return before.slice(before.lastIndexOf('\n') + 1);
}

function lineOf(hit: Hit): string {
  const { start, end } = hit.match;
  const [after] = hit.text.slice(end, end + LINE_REACH_BYTES).split(/\r?\n/, 1);
  return decodeBytes(`${lineBefore(hit)}${hit.text.slice(start, end)}${after}`);
}

/** A builtin rule's match runs from the name that is given the value to the closing quote. */
function matchOf(hit: Hit): string {
  const { text, own, match } = hit;
  if (own) return decodeBytes(text.slice(own.start, own.end)).replace(/^\n|\r?\n$/g, '');
  const before = lineBefore(hit);
  const nameAt = match.name ? before.lastIndexOf(match.name) : -1;
  if (nameAt < 0) return hit.value;
  return decodeBytes(before.slice(nameAt) + text.slice(match.start, match.end + Number(match.quoted === true)));
}

function compile(list: Allowlist, customIds: ReadonlySet<string>): (hit: Hit, path: string) => boolean {
  const fitsPath = pathTest(list);
  const [fitsValue, fitsMatch] = [patternTest(list.valuePatterns), patternTest(list.matchPatterns)];
  const fitsLine = patternTest(list.linePatterns);
  const words = list.words.map((word) => word.toLowerCase());
  const isNamed = ({ rule, outside }: Hit, name: string): boolean =>
    name === GENERIC_RULES ? rule.kind === 'generic' && !outside && !customIds.has(rule.id) : namesRule(name, rule.id);
  return (hit, path) =>
    (list.rules.length === 0 || list.rules.some((name) => isNamed(hit, name))) &&
    fitsPath(path) &&
    (words.length === 0 || words.some((word) => judgedValue(hit).toLowerCase().includes(word))) &&
    fitsValue(judgedValue(hit)) &&
    fitsMatch(matchOf(hit)) &&
    fitsLine(lineOf(hit));
}

/** The repository's own rules speak for a span in place of the generic ones, and beside a format's rule. */
function deciders({ hit, overlapping }: HitGroup): Hit[] {
  const own = [hit, ...overlapping].filter((one) => one.own);
  return own.length > 0 && hit.rule.kind === 'generic' ? own : [hit, ...own];
}

/** A format's rule wins the span, and must not then clear what an imported rule reports. */
function insistedOn(occurrence: Occurrence): Occurrence {
  const facts = occurrence.facts.filter((one) => !settlingFact([one]));
  return { ...occurrence, facts: [...facts, fact('custom-rule'), fact('broad-rule')] };
}

export function createSettingsJudge({ allowlists = [], custom = [], prefix = '' }: RuleSelection): SettingsJudge {
  const customIds = new Set(custom.map(({ id }) => id));
  const tests = allowlists.map((list) => compile(list, customIds));
  return (occurrence, group) => {
    if (hasFact(occurrence.facts, 'key-material', 'verified')) return occurrence;
    const path = prefix + pathAt(occurrence.place);
    const raising = deciders(group).filter((hit) => !tests.some((allows) => allows(hit, path)));
    if (raising.length === 0) return { ...occurrence, allowlisted: true };
    const isOverruled = occurrence.rule.kind !== 'generic' && raising.some(({ facts }) => facts.includes('broad-rule'));
    return isOverruled ? insistedOn(occurrence) : occurrence;
  };
}
