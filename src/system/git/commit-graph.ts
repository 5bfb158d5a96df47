import type { GitContext } from './context.js';
import { gitFields } from './run.js';

/** Each commit that a ref reaches, with its parents. Parents come before their children. */
export type CommitGraph = ReadonlyMap<string, readonly string[]>;

export async function readCommitGraph(git: GitContext): Promise<CommitGraph> {
  const rows = await gitFields(git, ['rev-list', '--all', '--topo-order', '--reverse', '--parents'], '\n');
  return new Map(rows.map((row) => row.split(' ')).map(([commit = '', ...parents]) => [commit, parents]));
}

/** The tips are included. */
function ancestorsOf(graph: CommitGraph, tips: readonly string[]): Set<string> {
  const ancestors = new Set(tips.filter((tip) => graph.has(tip)));
  for (const commit of ancestors) for (const parent of graph.get(commit) ?? []) ancestors.add(parent);
  return ancestors;
}

/**
 * Divides the history of `tips` in two. `count` is how many of its commits are in `part`, which must hold every child
 * of its members. `bases` are the fewest commits that reach all the others.
 */
export function divideHistory(
  graph: CommitGraph,
  tips: readonly string[],
  part: ReadonlySet<string>,
): { count: number; bases: string[] } {
  const history = ancestorsOf(graph, tips);
  const others = [...history].filter((commit) => !part.has(commit));
  const reached = new Set(others.flatMap((commit) => graph.get(commit) ?? []));
  return { count: history.size - others.length, bases: others.filter((commit) => !reached.has(commit)) };
}
