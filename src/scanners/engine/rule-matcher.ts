/** Tries each rule's pattern at that rule's anchors, and so gives what a global search with each would. */
import type { Span } from '../../domain/spans.js';
import { type Rule, readsFar } from '../rules/rule.js';
import { AnchorIndex } from './anchors.js';
import type { Hit } from './hit.js';
import { compilePattern, hitsOfMatch } from './match-rule.js';

interface RuleState {
  readonly rule: Rule;
  readonly lead: number;
  readonly isFar: boolean;
  /** Compiled at the rule's first anchor: a small scan meets few of them. */
  sticky: RegExp | undefined;
  /** The pass that `resumeAt` belongs to, which spares resetting every rule for every text. */
  pass: number;
  resumeAt: number;
}

/** An anchor at which the rule's pattern matches. */
interface Lead {
  readonly state: RuleState;
  readonly anchorAt: number;
}

interface Table {
  readonly anchors: AnchorIndex;
  /** By the anchor's number. */
  readonly owners: readonly (readonly RuleState[])[];
}

/** A scan has several engines for one list of rules, and a hook would feel each building its own table. */
const tables = new WeakMap<readonly Rule[], Table>();
let passes = 0;

function tableOf(rules: readonly Rule[]): Table {
  const owners = new Map<string, RuleState[]>();
  for (const rule of rules) {
    const state = { rule, lead: rule.lead ?? 0, isFar: readsFar(rule), sticky: undefined, pass: 0, resumeAt: 0 };
    for (const anchor of rule.anchors) {
      const lowerCase = anchor.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
      owners.set(lowerCase, (owners.get(lowerCase) ?? []).concat(state));
    }
  }
  return { anchors: new AnchorIndex([...owners.keys()]), owners: [...owners.values()] };
}

export class RuleMatcher {
  readonly anchors: AnchorIndex;
  readonly #owners: Table['owners'];
  readonly #glued: boolean;

  constructor(rules: readonly Rule[], glued: boolean, isUsed: (rule: Rule) => boolean) {
    const table = tables.get(rules) ?? tableOf(rules);
    tables.set(rules, table);
    this.anchors = table.anchors;
    this.#owners = rules.every(isUsed)
      ? table.owners
      : table.owners.map((all) => all.filter(({ rule }) => isUsed(rule)));
    this.#glued = glued;
  }

  /** `anchors` are as the index gives them. `live` gets each span that had a hit, or where a rule reads far. */
  match(text: string, path: string, anchors: readonly number[], live: Span[] | undefined): Hit[] {
    const leads = this.#leadsAmong(anchors, text, live);
    return leads.length > 0 ? this.#follow(leads, text, path, live) : [];
  }

  /** Nineteen anchors in twenty end here. Kept apart from the rest, this loop is compiled soon, cheaply and once. */
  #leadsAmong(anchors: readonly number[], text: string, live: Span[] | undefined): Lead[] {
    const leads: Lead[] = [];
    const pass = ++passes;
    for (let index = 0; index < anchors.length; index += 2) {
      const anchorAt = anchors[index] as number;
      for (const state of this.#owners[anchors[index + 1] as number] as RuleState[]) {
        state.sticky ??= compilePattern(state.rule, 'y');
        const { sticky } = state;
        let isMatch = false;
        for (let at = firstUntried(state, pass, anchorAt); at <= anchorAt && !isMatch; at++) {
          sticky.lastIndex = at;
          isMatch = sticky.test(text);
        }
        state.pass = pass;
        state.resumeAt = anchorAt + 1;
        if (isMatch) leads.push({ state, anchorAt });
        else if (state.isFar) live?.push({ start: anchorAt, end: anchorAt + 1 });
      }
    }
    return leads;
  }

  #follow(leads: readonly Lead[], text: string, path: string, live: Span[] | undefined): Hit[] {
    const hits: Hit[] = [];
    const pass = ++passes;
    for (const { state, anchorAt } of leads) {
      const sticky = state.sticky as RegExp;
      const hitsBefore = hits.length;
      let at = firstUntried(state, pass, anchorAt);
      while (at <= anchorAt) {
        sticky.lastIndex = at;
        const match = sticky.exec(text);
        const found = match && hitsOfMatch(state.rule, match, path, this.#glued);
        if (found) for (const hit of found) hits.push(hit);
        at += match && found?.length ? Math.max(1, match[0].length) : 1;
      }
      state.pass = pass;
      state.resumeAt = at;
      if (state.isFar || hits.length > hitsBefore) live?.push({ start: anchorAt, end: at });
    }
    return hits;
  }
}

function firstUntried(state: RuleState, pass: number, anchorAt: number): number {
  return Math.max(state.pass === pass ? state.resumeAt : 0, anchorAt - state.lead);
}
