import { SecretscanError } from '../../../domain/errors.js';
import type { Scope } from '../../../domain/scope.js';
import type { Target } from '../../../system/git/target.js';
import { listHistory, listPush, listRange } from './commits.js';
import { withEncryptedFilesAsStored } from './encrypted.js';
import type { Listing } from './listing.js';
import { listParts } from './parts.js';
import { listStaged } from './staged.js';
import { listTree } from './tree.js';

export function listScope(target: Target, scope: Scope, includeIgnored: boolean): Promise<Listing> {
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
