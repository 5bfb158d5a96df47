import type { Listing } from './listing.js';
import type { Change } from './raw-diff.js';

export function addChange(listing: Listing, { path, oid, isSubmodule, bases, commit }: Change): void {
  if (isSubmodule) listing.skipped.push({ path, reason: 'submodule' });
  else listing.sources.push({ kind: 'blob', oid, bases, places: [{ kind: 'blob', path, oid, commit }] });
}
