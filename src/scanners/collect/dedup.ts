/** Gathers occurrences into one candidate for each distinct value, whatever rule or scanner found it. */
import { SecretscanError } from '../../domain/errors.js';
import { MAX_CANDIDATES } from '../../domain/limits.js';
import { isFile } from '../../domain/paths.js';
import { commitAt, isInHead, memberAt, type Place, pathAt } from '../sources/place.js';
import type { Occurrence } from './occurrences.js';
import { isIncidental, keyOf, rankOf } from './primaries.js';

export type Position = Pick<Occurrence, 'place' | 'line' | 'column'>;

export interface Candidate {
  /** The most suspicious occurrence: its rule, facts and surroundings stand for the value. */
  readonly primary: Occurrence;
  /** The primary's position comes first. */
  readonly positions: readonly Position[];
  readonly scanners: readonly string[];
  /** Every occurrence has an allow comment. */
  readonly allowedInline: boolean;
  /** The doubted uses of a word that is also a candidate in earnest. It is not that secret, and must not pass for it. */
  readonly isHarmlessUseOfSameWord: boolean;
}

/** Sources are searched in no fixed order, so each occurrence is numbered, and whatever is listed is sorted by it. */
interface OrderedPosition extends Position {
  readonly order: number;
}

interface Gathered {
  primary: Occurrence;
  primaryOrder: number;
  /** It holds a value's incidental occurrences, which are kept apart from its others. */
  readonly incidental: boolean;
  allowedInline: boolean;
  readonly positions: OrderedPosition[];
  /** Where in that order each first found it. */
  readonly scanners: Map<string, number>;
  /** History only: where each path first held the value. */
  readonly firstAtPath: Map<string, OrderedPosition> | undefined;
}

/** More than one source can have. */
const POSITIONS_PER_SOURCE = 2 ** 26;

const positionOf = ({ place, line, column }: Position): Position => ({ place, line, column });

/** The same in every version of a file, or of a member. */
const fileAt = (place: Place): string =>
  place.kind === 'member' ? `${pathAt(place)}!${memberAt(place)}` : pathAt(place);

function isListed({ place }: OrderedPosition, { firstAtPath }: Gathered): boolean {
  const first = firstAtPath?.get(fileAt(place));
  return !first || commitAt(first.place) === commitAt(place) || isInHead(place);
}

const isSamePosition = (a: Position, b: Position): boolean =>
  a.line === b.line &&
  a.column === b.column &&
  fileAt(a.place) === fileAt(b.place) &&
  commitAt(a.place) === commitAt(b.place);

export class Deduplicator {
  readonly #byValue = new Map<string, Gathered>();
  /** History only: by path, the engine's values for which an outside scanner's stood. */
  readonly #covered = new Set<string>();
  readonly #isHistory: boolean;

  /** In history a value is listed where each file gained it and where HEAD has it, not in every version between. */
  constructor(isHistory: boolean) {
    this.#isHistory = isHistory;
  }

  /** All of one source's occurrences. `index` is that source's place in the scope. */
  add(occurrences: readonly Occurrence[], index: number): void {
    let order = index * POSITIONS_PER_SOURCE;
    for (const occurrence of occurrences) this.#gather(occurrence, order++);
  }

  candidates(): Candidate[] {
    const listed = [...this.#byValue.values()].map((gathered) => {
      const positions = gathered.positions.filter((it) => isListed(it, gathered)).sort((a, b) => a.order - b.order);
      return { gathered, positions, order: positions[0]?.order ?? 0 };
    });
    return listed
      .filter(({ gathered, positions }) => !positions.every(({ place }) => this.#isCovered(gathered.primary, place)))
      .sort((a, b) => a.order - b.order)
      .map(({ gathered: { primary, incidental, scanners, allowedInline }, positions }) => ({
        primary,
        positions: [primary, ...positions.filter((it) => !isSamePosition(it, primary))].map(positionOf),
        scanners: [...scanners].sort(([, a], [, b]) => a - b).map(([name]) => name),
        allowedInline,
        isHarmlessUseOfSameWord: incidental && this.#byValue.has(keyOf(primary, false)),
      }));
  }

  /** Outside scanners are not shown a line again in each later version, where the engine then finds it alone. */
  #isCovered({ value, outside }: Occurrence, place: Place): boolean {
    return !outside && !isInHead(place) && this.#covered.has(`${fileAt(place)}\0${value}`);
  }

  #gather(occurrence: Occurrence, order: number): void {
    const incidental = isIncidental(occurrence);
    const gathered = this.#byValue.get(keyOf(occurrence, incidental)) ?? this.#begin(occurrence, order, incidental);
    const { scanners, firstAtPath } = gathered;
    if ((rankOf(occurrence) - rankOf(gathered.primary) || gathered.primaryOrder - order) > 0) {
      gathered.primary = occurrence;
      gathered.primaryOrder = order;
    }
    gathered.allowedInline &&= occurrence.allowedInline;
    for (const [rank, name] of occurrence.scanners.entries()) {
      scanners.set(name, Math.min(scanners.get(name) ?? Infinity, order + rank / occurrence.scanners.length));
    }
    const { place, line, column } = occurrence;
    if (this.#isHistory)
      for (const value of occurrence.outside?.covers ?? []) this.#covered.add(`${fileAt(place)}\0${value}`);
    const position = { place, line, column, order };
    if (firstAtPath && isFile(pathAt(place)) && order < (firstAtPath.get(fileAt(place))?.order ?? Infinity)) {
      firstAtPath.set(fileAt(place), position);
    }
    if (isListed(position, gathered)) gathered.positions.push(position);
  }

  #begin(primary: Occurrence, primaryOrder: number, incidental: boolean): Gathered {
    if (this.#byValue.size === MAX_CANDIDATES) {
      throw new SecretscanError(
        'limit',
        `more than ${MAX_CANDIDATES} distinct candidates; narrow the target or exclude generated data`,
      );
    }
    const gathered: Gathered = {
      primary,
      primaryOrder,
      incidental,
      allowedInline: true,
      positions: [],
      scanners: new Map(),
      firstAtPath: this.#isHistory ? new Map() : undefined,
    };
    this.#byValue.set(keyOf(primary, incidental), gathered);
    return gathered;
  }
}
