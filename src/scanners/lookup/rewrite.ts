/** Finds the least of history that must be rewritten to remove some secrets and files. */
import { groupBy } from '../../domain/collections.js';
import type { Masked, Masker } from '../../domain/masked.js';
import { type CommitGraph, divideHistory, readCommitGraph } from '../../system/git/commit-graph.js';
import { ObjectReader } from '../../system/git/objects.js';
import { fieldText, gitFields } from '../../system/git/run.js';
import type { FoundSecret } from '../mask/secrets.js';
import { readObject } from '../sources/file-versions.js';
import { forEachCommitChange } from '../sources/scope/commit-changes.js';
import type { Change, GitTarget } from '../sources/scope/raw-diff.js';
import { MAX_OBJECT_BYTES, type Traced, type Traces, traceSecrets } from './excerpts.js';

export interface Rewrite {
  /** In the order of the secrets. */
  readonly traces: readonly Traces[];
  /** The files to remove. One that was there before its secret is not among them: only the value goes. */
  readonly files: readonly Masked[];
  /** The refs that hold any of this and can be rewritten. */
  readonly refs: readonly Masked[];
  /** These commits and their ancestors hold none of it, and must keep their ids. */
  readonly bases: readonly string[];
  /** How many commits get a new id. */
  readonly commits: number;
  /** Remote-tracking refs that hold it. They record what the remote has, so only a push may change them. */
  readonly pushed: readonly Masked[];
  readonly isStashed: boolean;
}

const STASH = 'refs/stash';
const isRemote = (name: string): boolean => name.startsWith('refs/remotes/');

/**
 * The commits that hold a secret or one of `files`, and their descendants. A scan names only the first commit that put a
 * value at a path, but another branch may have done so too.
 */
async function findAffected(
  target: GitTarget,
  graph: CommitGraph,
  changes: readonly Change[],
  { holders, spellingsAt }: Traced,
): Promise<Set<string>> {
  const reader = new ObjectReader(target);
  const holds = async ({ path, oid }: Change): Promise<boolean> => {
    const spellings = spellingsAt.get(path);
    // A file in which no secret was found is itself the thing to remove.
    if (!spellings || holders.has(oid)) return true;
    const bytes = await readObject(reader, { kind: 'blob', path, oid }, MAX_OBJECT_BYTES);
    return [...spellings].some((spelling) => bytes?.includes(spelling, 0, 'latin1'));
  };
  const changesOf = groupBy(changes, ({ commit }) => commit);
  const affected = new Set<string>();
  try {
    for (const [commit, parents] of graph) {
      const isAffected =
        holders.has(commit) ||
        parents.some((parent) => affected.has(parent)) ||
        (await Promise.all((changesOf.get(commit) ?? []).map(holds))).includes(true);
      if (isAffected) affected.add(commit);
    }
    return affected;
  } finally {
    reader.close();
  }
}

async function listRefs(target: GitTarget): Promise<{ name: string; oid: string; tip: string }[]> {
  const rows = await gitFields(
    target,
    ['for-each-ref', '--format=%(refname) %(objectname) %(*objectname) %(symref)'],
    '\n',
  );
  return rows.flatMap((row) => {
    const [name = '', oid = '', tagged, symbolic] = row.split(' ');
    return symbolic ? [] : [{ name: fieldText(name), oid, tip: tagged || oid }];
  });
}

/** `found` are those of one search of history. `target` is a whole repository, and `files` are paths from its top. */
export async function planRewrite(
  target: GitTarget,
  found: readonly FoundSecret[],
  files: readonly Masked[],
  masker: Masker,
): Promise<Rewrite> {
  const [traced, graph, refs] = await Promise.all([
    traceSecrets(target, found, masker),
    readCommitGraph(target),
    listRefs(target),
  ]);
  const watched = new Set([...traced.spellingsAt.keys(), ...files]);
  const changes: Change[] = [];
  await forEachCommitChange(target, [...graph.keys()], '--no-renames', (change) => {
    if (watched.has(change.path)) changes.push(change);
  });
  const affected = await findAffected(target, graph, changes, traced);
  const older = new Set<string>(changes.filter(({ commit = '' }) => !affected.has(commit)).map(({ path }) => path));

  const holding = refs.filter(
    ({ oid, tip }) => affected.has(tip) || traced.holders.has(oid) || traced.holders.has(tip),
  );
  const own = holding.filter(({ name }) => !isRemote(name) && name !== STASH);
  const { count, bases } = divideHistory(
    graph,
    own.map(({ tip }) => tip),
    affected,
  );
  return {
    traces: traced.traces,
    files: files.filter((path) => !older.has(path)),
    refs: own.map(({ name }) => masker.maskName(name)),
    bases,
    commits: count,
    pushed: holding.filter(({ name }) => isRemote(name)).map(({ name }) => masker.maskName(name)),
    isStashed: holding.some(({ name }) => name === STASH),
  };
}
