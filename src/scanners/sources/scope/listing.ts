/** What a scope holds: a list of things to read, without their content. */
import { groupBy } from '../../../domain/collections.js';
import { isFile } from '../../../domain/paths.js';
import type { SkipReason } from '../../../domain/scope.js';

export interface Place {
  readonly path: string;
  readonly commit?: string;
  /** History only: HEAD has this blob at this path. */
  readonly inHead?: true;
}

interface Content {
  /** Never empty. A blob is read once, however many paths it has had. */
  readonly places: readonly Place[];
}

export interface DiskSource extends Content {
  readonly kind: 'file';
  /** The path below the target as Latin-1, since a file name may be any bytes. */
  readonly name: string;
  readonly tracked: boolean;
}

export interface GitSource extends Content {
  readonly kind: 'blob' | 'message';
  readonly oid: string;
  /** Earlier versions of the file. A value that one of them holds was not introduced by this change. */
  readonly bases?: readonly string[];
}

export type Source = DiskSource | GitSource;

export interface Skip {
  readonly path: string;
  readonly reason: SkipReason;
}

export interface Listing {
  readonly sources: Source[];
  readonly skipped: Skip[];
  commits: number;
  /** Outermost paths only. A folder's ends in `/`. */
  readonly ignored: string[];
}

export function emptyListing(): Listing {
  return { sources: [], skipped: [], commits: 0, ignored: [] };
}

export function pathOf(source: Source): string {
  return (source.places[0] as Place).path;
}

/** A history lists a value where each path gained it and where HEAD has it. In such a version, only what is new counts. */
export function isBetweenVersions({ places: [place, other] }: Source): boolean {
  return !!place && !other && !place.inHead && isFile(place.path);
}

/** Indexes that bring each file's versions together, oldest first, so that each can be compared with the last. */
export function orderByFile(sources: readonly Source[]): number[] {
  return [...groupBy(sources.keys(), (index) => pathOf(sources[index] as Source)).values()].flat();
}
