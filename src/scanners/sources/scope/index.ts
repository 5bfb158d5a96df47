import { SecretscanError } from '../../../domain/errors.js';
import type { Scope } from '../../../domain/scope.js';
import type { Target } from '../../../system/git/target.js';
import { listHistory, listPush, listRange } from './commits.js';
import { withEncryptedFilesAsStored } from './encrypted.js';
import { emptyListing, type Listing } from './listing.js';
import { listParts } from './parts.js';
import { listStaged } from './staged.js';
import { listTree } from './tree.js';

function listStream(place: NonNullable<Target['stream']>, { kind }: Scope): Listing {
  if (kind !== 'tree') {
    throw new SecretscanError(
      'usage',
      `${place.kind === 'image' ? 'an image' : 'standard input'} has no commits or staged changes`,
    );
  }
  return { ...emptyListing(), sources: [{ kind: 'stream', places: [place], isTarget: true }] };
}

export function listScope(target: Target, scope: Scope, includeIgnored: boolean): Promise<Listing> {
  if (target.stream) return Promise.resolve(listStream(target.stream, scope));
  if (target.parts) return listParts(target, scope, (part) => listScope(part, scope, includeIgnored));
  if (scope.kind === 'tree') return withEncryptedFilesAsStored(target, listTree(target, includeIgnored));
  const { repository, folder } = target;
  if (!repository) {
    const asked = scope.kind === 'push' ? 'pre-push' : `--${scope.kind}`;
    throw new SecretscanError('git', `${asked} needs git history, but ${folder} is not a git repository`);
  }
  const gitTarget = { ...target, repository };
  switch (scope.kind) {
    case 'staged':
      return listStaged(gitTarget);
    case 'range':
      return listRange(gitTarget, scope.range);
    case 'push':
      return listPush(gitTarget, scope.objects, scope.except);
    case 'history':
      return listHistory(gitTarget);
  }
}
