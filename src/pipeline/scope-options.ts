/** The scope that a caller asks for. A caller in plain JavaScript has no compiler to check it. */
import { SecretscanError } from '../domain/errors.js';
import type { Scope } from '../domain/scope.js';

export interface ScopeOptions {
  /** Default: the tree, or what one of the three options below says. */
  readonly scope?: Scope;
  readonly staged?: boolean;
  readonly history?: boolean;
  /** Such as `main..HEAD`. */
  readonly range?: string;
}

type Fields = Readonly<Record<string, unknown>>;

const isText = (value: unknown): boolean => typeof value === 'string';
const isTextList = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

const IS_WELL_FORMED: Readonly<Record<Scope['kind'], (scope: Fields) => boolean>> = {
  tree: () => true,
  staged: () => true,
  history: () => true,
  range: ({ range }) => isText(range),
  push: ({ objects, except }) => isTextList(objects) && isTextList(except),
};

function checkScope(scope: Scope): void {
  if (Object.hasOwn(IS_WELL_FORMED, scope.kind) && IS_WELL_FORMED[scope.kind](scope)) return;
  throw new SecretscanError(
    'usage',
    "scope must be an object such as { kind: 'history' } or { kind: 'range', range: 'main..HEAD' }",
  );
}

export function scopeOf({ scope, staged, history, range }: ScopeOptions): Scope {
  const asked: Scope[] = scope == null ? [] : [scope];
  if (staged) asked.push({ kind: 'staged' });
  if (history) asked.push({ kind: 'history' });
  if (range != null) asked.push({ kind: 'range', range });
  asked.forEach(checkScope);
  if (new Set(asked.map((it) => (it.kind === 'range' ? `range ${it.range}` : it.kind))).size > 1)
    throw new SecretscanError('usage', 'give only one of scope, staged, history and range');
  return asked[0] ?? { kind: 'tree' };
}
