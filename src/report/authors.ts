import type { Location } from '../domain/secret.js';
import { shortCommit } from './wording.js';

/** Empty for a location in no commit. */
export function describeAuthor({ commit, author, date }: Partial<Location> = {}): string {
  return commit && author
    ? `${author} on ${date?.slice(0, 'YYYY-MM-DD'.length)}, in commit ${shortCommit(commit)}`
    : '';
}
