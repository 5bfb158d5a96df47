/** Turns the hits of one chunk into occurrences: plain data that no longer needs the chunk. */

import { type Fact, fact, hasFact, settlingFact } from '../../domain/facts.js';
import { BUILTIN_SCANNER } from '../../domain/scanner-run.js';
import { mergeSpans } from '../../domain/spans.js';
import type { Hit, RuleInfo } from '../engine/hit.js';
import type { HitGroup } from '../engine/overlaps.js';
import type { Merged } from '../external/merge.js';
import { genericSuspicion, isDoubted } from '../facts/generic.js';
import { type Assessment, assess } from '../facts/index.js';
import { memberAt, type Place, pathAt } from '../sources/place.js';
import type { LineCursor } from '../sources/read/line-cursor.js';
import { NO_SURROUNDINGS, type Surroundings, surroundingsOf } from './context/index.js';
import { isAllowedInline } from './inline-allow.js';

/** One value at one position. It holds the raw value, and so stays inside `src/scanners`. */
export interface Occurrence {
  readonly value: string;
  readonly rule: RuleInfo;
  readonly scanners: readonly string[];
  readonly place: Place;
  readonly line: number;
  readonly column: number;
  readonly facts: readonly Fact[];
  readonly suspicion: number;
  /** May be empty if another occurrence of the value outranks this one. */
  readonly surroundings: Surroundings;
  readonly allowedInline: boolean;
  /** An allowlist accepts it, so it makes no candidate. */
  readonly allowlisted?: true;
  /** The value of the credential's other half. */
  readonly partner: string | undefined;
  /** Present if an outside scanner reported it. */
  readonly outside?: OutsideTraces;
}

/** What tells whether an earlier version of the file held the same credential, without asking the tool again. */
export interface OutsideTraces {
  /** The engine did not find this very value, so it cannot tell. */
  readonly leads: boolean;
  /** As the file has them, with one character for each byte. */
  readonly texts: readonly string[];
  /** Other values that the engine found in its span, and that it stands for. */
  readonly covers: readonly string[];
}

/** Gives an occurrence back with what the repository's settings say about it. */
export type SettingsJudge = (occurrence: Occurrence, group: HitGroup) => Occurrence;

const BUILTIN_ONLY = [BUILTIN_SCANNER];
const PARTNER_REACH_BYTES = 400;
const PARTNER_REACH_HITS = 3;
const plainRules = new WeakMap<RuleInfo, RuleInfo>();

/** Without its functions a rule can be sent between threads. */
function plainRule(rule: RuleInfo): RuleInfo {
  const { id, title, kind, label, partner, revokeUrl } = rule;
  if (!plainRules.has(rule)) plainRules.set(rule, { id, title, kind, label, partner, revokeUrl });
  return plainRules.get(rule) as RuleInfo;
}

const gapBetween = (a: Hit, b: Hit): number => Math.max(a.start - b.end, b.start - a.end);

function partnerOf(hits: readonly Hit[], index: number): Hit | undefined {
  const hit = hits[index] as Hit;
  return hits
    .slice(Math.max(0, index - PARTNER_REACH_HITS), index + PARTNER_REACH_HITS + 1)
    .filter((other) => other.rule.id === hit.rule.partner || other.rule.partner === hit.rule.id)
    .filter((other) => gapBetween(hit, other) <= PARTNER_REACH_BYTES && !settlingFact(assess(other, '').facts))
    .sort((a, b) => gapBetween(hit, a) - gapBetween(hit, b))[0];
}

function findersOf({ hit, overlapping }: HitGroup): Pick<Occurrence, 'scanners' | 'outside'> {
  if (!hit.outside && !overlapping.some(({ outside }) => outside)) return { scanners: BUILTIN_ONLY };
  // The engine is credited only with a value that it would find again by itself.
  const all = [hit, ...overlapping.filter(({ outside, value }) => outside || value === hit.value)];
  const traces = [hit.outside?.trace ?? [], ...all.map(({ outside }) => outside?.parts ?? [])].flat();
  const covers = overlapping.filter((other) => hit.outside && !all.includes(other)).map(({ value }) => value);
  return {
    scanners: [...new Set(all.map(({ outside }) => outside?.scanner ?? BUILTIN_SCANNER))],
    outside: { leads: hit.outside !== undefined, texts: traces.map(({ text }) => text), covers },
  };
}

const isRaised = ({ facts }: Assessment): boolean => !settlingFact(facts) && !isDoubted(facts);

function assessGroup({ hit, overlapping }: HitGroup, path: string): Assessment {
  const assessment = assess(hit, path);
  const { facts } = assessment;
  // Once a provider has accepted a value, nothing that we infer from its looks settles it.
  if (hit.outside?.verified || overlapping.some(({ outside }) => outside?.verified)) {
    return { facts: [fact('verified'), ...facts.filter((other) => !settlingFact([other]))], suspicion: 1 };
  }
  if (hit.rule.kind === 'generic' && !isRaised(assessment)) {
    // Another tool knows this format. Our generic rule may add to what that says, but cannot take from it.
    const byFormat = overlapping.filter(({ outside }) => outside?.generic === false).map((it) => assess(it, path));
    const raised = byFormat.find((other) => isRaised(other) && hasFact(other.facts, 'random-body'));
    if (raised) return raised;
  }
  if (!hit.outside || hit.rule.kind !== 'generic' || hit.match.form) return assessment;
  // We know little of this occurrence, so it must not stand for a value of which the engine knows more elsewhere.
  return { facts, suspicion: hasFact(facts, 'random-body') && !settlingFact(facts) ? genericSuspicion(facts, 0) : 0 };
}

interface Content {
  readonly text: string;
  readonly isSourceStart: boolean;
  /** Whether an occurrence may become its value's primary, and so needs its surroundings. Default: each may. */
  readonly mayLead: ((occurrence: Occurrence) => boolean) | undefined;
}

export function occurrencesOf(
  { groups, hidden: spans }: Merged,
  wanted: ReadonlySet<HitGroup>,
  { text, isSourceStart, mayLead }: Content,
  places: readonly Place[],
  cursor: LineCursor,
  judge?: SettingsJudge,
): Occurrence[] {
  const hidden = mergeSpans(spans);
  const hits = groups.map((group) => group.hit);
  return groups.flatMap((group, index) => {
    const { hit } = group;
    if (!wanted.has(group)) return [];
    cursor.advanceTo(hit.start);
    const partner = partnerOf(hits, index);
    // A hit that is a whole line has its comment inside it.
    const allowedInline = isAllowedInline(text, hit.outside?.isLine ? { start: hit.end, end: hit.end } : hit);
    const finders = findersOf(group);
    return places.map((place): Occurrence => {
      const { facts, suspicion } = assessGroup(group, pathAt(place));
      const occurrence: Occurrence = {
        value: hit.value,
        rule: plainRule(hit.rule),
        ...finders,
        place,
        line: cursor.line,
        column: cursor.column,
        facts: partner ? [...facts, fact('partner-nearby')] : facts,
        suspicion,
        surroundings: NO_SURROUNDINGS,
        allowedInline,
        partner: partner?.value,
      };
      const judged = judge ? judge(occurrence, group) : occurrence;
      if (judged.allowlisted || mayLead?.(judged) === false) return judged;
      const path = isSourceStart ? (memberAt(place) ?? pathAt(place)) : undefined;
      return { ...judged, surroundings: surroundingsOf(text, path, hit, hidden) };
    });
  });
}
