/** Lists what each of many commits changed. Git diffs on one core, so a long list is shared among several processes. */
import { availableParallelism } from 'node:os';
import { type Change, forEachChange, type GitTarget } from './raw-diff.js';

const MIN_PART = 500;
/** A part's changes wait in memory until those before it are passed on. */
const MAX_PART = 4000;
const MAX_PROCESSES = 6;
/** Parts differ in cost, and smaller ones even that out. */
const PARTS_PER_PROCESS = 2;

/** In the order of `commits`. A merge gives the files that differ from all its parents: a parent added the rest. */
export async function forEachCommitChange(
  target: GitTarget,
  commits: readonly string[],
  renames: string,
  visit: (change: Change) => void,
): Promise<void> {
  const processes = Math.min(MAX_PROCESSES, availableParallelism());
  const size = Math.max(MIN_PART, Math.min(MAX_PART, Math.ceil(commits.length / (processes * PARTS_PER_PROCESS))));
  const finished = new Map<number, Change[]>();
  let [taken, passedOn] = [0, 0];
  const work = async (): Promise<void> => {
    while (taken < commits.length) {
      const start = taken;
      taken += size;
      const changes: Change[] = [];
      const input = `${commits.slice(start, taken).join('\n')}\n`;
      const args = ['diff-tree', '--stdin', '-r', '-c', '--root', renames] as const;
      await forEachChange(target, args, (change) => changes.push(change), { input });
      finished.set(start, changes);
      for (; finished.has(passedOn); passedOn += size) {
        finished.get(passedOn)?.forEach(visit);
        finished.delete(passedOn);
      }
    }
  };
  // Once one has failed, the others start no further part.
  await Promise.all(Array.from({ length: processes }, work)).finally(() => {
    taken = commits.length;
  });
}
