/** Decides whether the variables that git gives a hook speak of the target's repository. If not, none of them is used. */
import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { CONTENT_VARIABLES } from './context.js';
import { fieldText, gitFields } from './run.js';

type Variables = Record<string, string>;

const real = (path: string): string => (existsSync(path) ? realpathSync.native(path) : resolve(path));
const isInside = (path: string, folder: string): boolean => join(path, sep).startsWith(join(folder, sep));

function contentVariables(): Variables {
  return Object.fromEntries(
    CONTENT_VARIABLES.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
  );
}

/** Whether a repository begins at `folder` or above it, but below `top`. */
const hasNearerRepository = (folder: string, top: string): boolean =>
  folder !== top && (existsSync(join(folder, '.git')) || hasNearerRepository(dirname(folder), top));

async function workTreeOf(gitFolder: string): Promise<string | undefined> {
  if (process.env.GIT_WORK_TREE) return real(process.env.GIT_WORK_TREE);
  if (!existsSync(join(gitFolder, 'config'))) return undefined;
  const args = ['config', '--file', 'config', 'core.worktree'];
  const [configured] = await gitFields({ folder: gitFolder }, args, '\n', { accept: [1] });
  return configured === undefined ? undefined : real(resolve(gitFolder, fieldText(configured)));
}

/**
 * For a repository that only `GIT_DIR` may lead to: the bare one that a server's hook runs in, or one whose work tree
 * lies apart from it, as people keep their dotfiles.
 */
export async function variablesNaming(folder: string): Promise<Variables | undefined> {
  if (!process.env.GIT_DIR) return undefined;
  const gitFolder = real(process.env.GIT_DIR);
  const named = { ...contentVariables(), GIT_DIR: gitFolder };
  if (gitFolder === folder) return { ...named, GIT_IMPLICIT_WORK_TREE: '0' };
  if (existsSync(join(folder, '.git'))) return undefined;
  const workTree = await workTreeOf(gitFolder);
  const holdsTarget = workTree !== undefined && isInside(folder, workTree) && !hasNearerRepository(folder, workTree);
  return holdsTarget ? { ...named, GIT_WORK_TREE: workTree } : undefined;
}

/** For a repository that was found from the target. */
export function variablesFor({ gitFolder, workTree }: { gitFolder: string; workTree?: string }): Variables | undefined {
  const { GIT_DIR, GIT_INDEX_FILE: index = '' } = process.env;
  const owner = GIT_DIR || (isAbsolute(index) && existsSync(join(dirname(index), 'HEAD')) ? dirname(index) : undefined);
  const isOwn = owner ? real(owner) === real(gitFolder) : isInside(real('.'), workTree ?? gitFolder);
  return isOwn ? contentVariables() : undefined;
}
