/** Gathers occurrences into one candidate for each distinct value, whatever rule or scanner found it. */
import { SecretscanError } from '../domain/errors.js';
import { hasFact, settlingFact } from '../domain/facts.js';
import { MAX_CANDIDATES } from '../domain/limits.js';
import { isFile } from '../domain/paths.js';
import { SECRET_KINDS } from '../domain/secret.js';
import { isDoubted } from './facts/generic.js';
import type { Occurrence } from './occurrences.js';

export type Position = Pick<Occurrence, 'place' | 'line' | 'column'>;

export interface Candidate {
  /** The most suspicious occurrence: its rule, facts and surroundings stand for the value. */
  readonly lead: Occurrence;
  /** The lead's position comes first. */
  readonly positions: readonly Position[];
  readonly scanners: readonly string[];
  /** Every occurrence has an allow comment. */
  readonly allowedInline: boolean;
  /** The doubted uses of a word that is also a candidate in earnest. It is not that secret, and must not pass for it. */
  readonly isNamesake: boolean;
}

interface Gathered {
  lead: Occurrence;
  /** It holds a value's incidental occurrences, which are kept apart from its others. */
  readonly incidental: boolean;
  allowedInline: boolean;
  readonly positions: Position[];
  readonly scanners: Set<string>;
  /** History only: the commit at which each path first held the value. */
  readonly firstCommits: Map<string, string | undefined>;
}

function outranks(a: Occurrence, b: Occurrence): boolean {
  const byVerification = Number(hasFact(a.facts, 'verified')) - Number(hasFact(b.facts, 'verified'));
  const byKind = SECRET_KINDS.indexOf(b.rule.kind) - SECRET_KINDS.indexOf(a.rule.kind);
  return (byVerification || byKind || a.suspicion - b.suspicion) > 0;
}

/**
 * A word such as `password` is a credential on one line and a label on a hundred others, so where it is doubted it is
 * not the same thing. A random value is the same secret wherever it stands.
 */
function isIncidental({ rule, facts }: Occurrence): boolean {
  if (rule.kind !== 'generic' || hasFact(facts, 'random-body', 'verified')) return false;
  return isDoubted(facts) || settlingFact(facts) !== undefined;
}

const keyOf = ({ value }: Occurrence, incidental: boolean): string => `${Number(incidental)}${value}`;
const positionOf = ({ place, line, column }: Occurrence): Position => ({ place, line, column });

export class Deduplicator {
  readonly #byValue = new Map<string, Gathered>();
  readonly #isHistory: boolean;

  /** In history a value is listed where each file gained it and where HEAD has it, not in every version between. */
  constructor(isHistory: boolean) {
    this.#isHistory = isHistory;
  }

  /** Occurrences must come in the order of their sources. */
  add(occurrence: Occurrence): void {
    const incidental = isIncidental(occurrence);
    const gathered = this.#byValue.get(keyOf(occurrence, incidental)) ?? this.#begin(occurrence, incidental);
    const { path, commit, inHead } = occurrence.place;
    if (outranks(occurrence, gathered.lead)) gathered.lead = occurrence;
    gathered.allowedInline &&= occurrence.allowedInline;
    for (const scanner of occurrence.scanners) gathered.scanners.add(scanner);
    if (this.#isHistory && isFile(path)) {
      if (!gathered.firstCommits.has(path)) gathered.firstCommits.set(path, commit);
      if (gathered.firstCommits.get(path) !== commit && !inHead) return;
    }
    gathered.positions.push(positionOf(occurrence));
  }

  candidates(): Candidate[] {
    return [...this.#byValue.values()].map(({ lead, incidental, positions, scanners, allowedInline }) => {
      const isLead = ({ place, line, column }: Position): boolean =>
        place.path === lead.place.path &&
        place.commit === lead.place.commit &&
        line === lead.line &&
        column === lead.column;
      const others = positions.filter((position) => !isLead(position));
      const isNamesake = incidental && this.#byValue.has(keyOf(lead, false));
      return { lead, positions: [positionOf(lead), ...others], scanners: [...scanners], allowedInline, isNamesake };
    });
  }

  #begin(lead: Occurrence, incidental: boolean): Gathered {
    if (this.#byValue.size === MAX_CANDIDATES) {
      throw new SecretscanError(
        'limit',
        `more than ${MAX_CANDIDATES} distinct candidates; narrow the target or exclude generated data`,
      );
    }
    const gathered: Gathered = {
      lead,
      incidental,
      allowedInline: true,
      positions: [],
      scanners: new Set(),
      firstCommits: new Map(),
    };
    this.#byValue.set(keyOf(lead, incidental), gathered);
    return gathered;
  }
}
