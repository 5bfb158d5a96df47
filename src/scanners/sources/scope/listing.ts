/** What a scope holds: a list of things to read, without their content. */

import { groupBy } from '../../../domain/collections.js';
import type { SkipReason } from '../../../domain/scope.js';
import { type BlobPlace, type FilePlace, type Place, pathAt } from '../place.js';

interface Content {
  /** Never empty. A blob is read once, however many paths it has had. */
  readonly places: readonly Place[];
  /** The user named this one file, so it must not go unread. */
  readonly isTarget?: true;
}

export interface DiskSource extends Content {
  readonly kind: 'file';
  readonly tracked: boolean;
  /** The files of the OCI layout whose `index.json` this is, that one first. */
  readonly parts?: readonly FilePlace[];
}

/** Standard input, or an image in a registry. */
export interface StreamSource extends Content {
  readonly kind: 'stream';
}

export interface GitSource extends Content {
  readonly kind: 'blob' | 'message';
  readonly oid: string;
  /** Earlier versions of the file. A value that one of them holds was not introduced by this change. */
  readonly bases?: readonly string[];
}

export type Source = DiskSource | GitSource | StreamSource;

export interface Skip {
  readonly path: string;
  readonly member?: string | undefined;
  readonly reason: SkipReason;
  /** It is the target's own content that went unread. */
  readonly isOfTarget?: boolean | undefined;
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

export const placeOf = (source: Source): Place => source.places[0] as Place;

export const pathOf = (source: Source): string => pathAt(placeOf(source));

export const sourceAt = (place: BlobPlace): GitSource => ({ kind: 'blob', oid: place.oid, places: [place] });

/** A history lists a value where each path gained it and where HEAD has it. In such a version, only what is new counts. */
export function isBetweenVersions({ places: [place, other] }: Source): boolean {
  return place?.kind === 'blob' && !other && !place.inHead;
}

/** Indexes that bring each file's versions together, oldest first, so that each can be compared with the last. */
export function orderByFile(sources: readonly Source[]): number[] {
  return [...groupBy(sources.keys(), (index) => pathOf(sources[index] as Source)).values()].flat();
}
