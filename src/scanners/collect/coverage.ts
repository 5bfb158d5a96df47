/** Counts what was scanned from the very stream that was scanned, and says what was not. */
import {
  MAX_CONTAINER_DEPTH,
  MAX_DECODE_DEPTH,
  MAX_EXPANSION_RATIO,
  MAX_FILE_BYTES,
  MAX_HELD_BYTES,
  MAX_HITS_PER_FILE,
  MAX_MEMBERS,
} from '../../domain/limits.js';
import { joinMasked, type Masked, masked } from '../../domain/masked.js';
import { pathWithMember } from '../../domain/paths.js';
import type { Coverage, SkipReason } from '../../domain/scope.js';
import { type Listing, pathOf, type Skip, type Source } from '../sources/scope/listing.js';
import type { SourceResult } from './source-collector.js';

/** Its paths are not masked yet. */
export type RawCoverage = Omit<Coverage, 'skipped'> & { readonly skipped: readonly Skip[] };

const PATHS_NAMED = 3;
const PARTIAL_CLONE_HINT = masked` If this is a partial clone, run: git fetch --refetch --no-filter`;
/** The reasons that leave content unread which would be published. */
const GAPS: readonly (readonly [SkipReason, Masked])[] = [
  ['unreadable', masked`Could not read`],
  ['too-large', masked`Past the size limit of ${MAX_FILE_BYTES / 2 ** 20} MiB`],
  ['too-many-matches', masked`Stopped at the limit of ${MAX_HITS_PER_FILE} matches in one file`],
  ['too-deep', masked`Past the limit of ${MAX_DECODE_DEPTH} layers of encoding`],
  ['nested-too-deep', masked`Past the limit of ${MAX_CONTAINER_DEPTH} nested containers`],
  ['too-many-members', masked`Stopped at the limit of ${MAX_MEMBERS} members in one container`],
  ['expands-too-far', masked`Stopped at the limit on expanded bytes, ${MAX_EXPANSION_RATIO} times a container's size`],
  ['too-large-to-open', masked`Past the limit of ${MAX_HELD_BYTES / 2 ** 20} MiB for a PDF, a database or a keystore`],
];
/** Repositories hold such files for good reasons, so they are gaps only where the user asked for that very file. */
const GAPS_OF_TARGET: typeof GAPS = [
  ['encrypted', masked`The target is encrypted, in whole or in part`],
  ['damaged', masked`The target is damaged, and was read only in part`],
  ['unsupported', masked`The target is packed in a way that cannot be opened, so unpack it and scan the folder`],
  ['binary', masked`The target was not read, since it is not text and was not opened as a container`],
];

export function isGap({ reason, isOfTarget }: Skip): boolean {
  return [...GAPS, ...(isOfTarget ? GAPS_OF_TARGET : [])].some(([gap]) => gap === reason);
}

export class CoverageCounter {
  readonly #counts = { files: 0, bytes: 0, messages: 0, binary: 0 };
  readonly #skipped: (Skip & { readonly index: number })[] = [];
  #containers = 0;
  #stock = 0;

  /** `index` is the source's place in the scope. */
  count(source: Source, { outcome, bytes, members }: SourceResult, index: number): void {
    const skip = (reason: SkipReason, member?: string, isOwn = true): unknown =>
      this.#skipped.push({ path: pathOf(source), member, reason, isOfTarget: isOwn && source.isTarget, index });
    this.#counts.bytes += bytes;
    if (members) {
      this.#counts.files += members.files;
      this.#counts.binary += members.binary;
      this.#containers++;
      this.#stock += members.stock;
      for (const { reason, member, isOwn = false } of members.skipped) skip(reason, member, isOwn);
    } else if (outcome === 'read') this.#counts[source.kind === 'message' ? 'messages' : 'files']++;
    else if (outcome === 'binary' && !source.isTarget) this.#counts.binary++;
    else if (outcome !== 'gone') skip(outcome);
  }

  total({ commits, skipped }: Listing, leftOut: Pick<Coverage, 'ignored' | 'excluded'>): RawCoverage {
    const all = [...skipped, ...this.#skipped.toSorted((a, b) => a.index - b.index)];
    const distinct = new Map(all.map((skip) => [`${skip.reason}\0${pathWithMember(skip)}`, skip]));
    return {
      ...this.#counts,
      ...(this.#containers > 0 && { containers: this.#containers }),
      ...(this.#stock > 0 && { stock: this.#stock }),
      commits,
      ...leftOut,
      skipped: [...distinct.values()],
    };
  }
}

/** `skipped` are those that are gaps. */
export function coverageGaps(skipped: Coverage['skipped'], commits: number): Masked[] {
  return [...GAPS, ...GAPS_OF_TARGET].flatMap(([reason, words]) => {
    const paths = skipped.filter((skip) => skip.reason === reason).map(pathWithMember);
    const more = paths.length > PATHS_NAMED ? masked` and ${paths.length - PATHS_NAMED} more` : masked``;
    const hint = reason === 'unreadable' && commits > 0 ? PARTIAL_CLONE_HINT : masked``;
    return paths.length > 0 ? [masked`${words}: ${joinMasked(paths.slice(0, PATHS_NAMED), ', ')}${more}.${hint}`] : [];
  });
}
