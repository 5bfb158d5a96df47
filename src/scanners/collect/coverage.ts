/** Counts what was scanned from the very stream that was scanned, and says what was not. */
import { MAX_DECODE_DEPTH, MAX_FILE_BYTES, MAX_HITS_PER_FILE } from '../../domain/limits.js';
import { joinMasked, type Masked, masked } from '../../domain/masked.js';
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
];

export class CoverageCounter {
  readonly #counts = { files: 0, bytes: 0, messages: 0, binary: 0 };
  readonly #skipped: (Skip & { readonly index: number })[] = [];

  /** `index` is the source's place in the scope. */
  count(source: Source, { outcome, bytes }: SourceResult, index: number): void {
    this.#counts.bytes += bytes;
    if (outcome === 'read') this.#counts[source.kind === 'message' ? 'messages' : 'files']++;
    else if (outcome === 'binary') this.#counts.binary++;
    else if (outcome !== 'gone') this.#skipped.push({ path: pathOf(source), reason: outcome, index });
  }

  total({ commits, skipped }: Listing, leftOut: Pick<Coverage, 'ignored' | 'excluded'>): RawCoverage {
    const all = [...skipped, ...this.#skipped.toSorted((a, b) => a.index - b.index)];
    const distinct = new Map(all.map((skip) => [`${skip.reason}\0${skip.path}`, skip]));
    const skips = [...distinct.values()].map(({ path, reason }) => ({ path, reason }));
    return { ...this.#counts, commits, ...leftOut, skipped: skips };
  }
}

export function coverageGaps({ skipped, commits }: Coverage): Masked[] {
  return GAPS.flatMap(([reason, words]) => {
    const paths = skipped.filter((skip) => skip.reason === reason).map(({ path }) => path);
    const more = paths.length > PATHS_NAMED ? masked` and ${paths.length - PATHS_NAMED} more` : masked``;
    const hint = reason === 'unreadable' && commits > 0 ? PARTIAL_CLONE_HINT : masked``;
    return paths.length > 0 ? [masked`${words}: ${joinMasked(paths.slice(0, PATHS_NAMED), ', ')}${more}.${hint}`] : [];
  });
}
