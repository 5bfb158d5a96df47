/** Puts secretscan into git's hooks and takes it out again. A hook that is there already goes on working. */

import { isUtf8 } from 'node:buffer';
import { lstatSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describeCause, SecretscanError } from '../../domain/errors.js';
import { writeAtomically } from '../../system/atomic-write.js';
import { revParse } from '../../system/git/client.js';
import { openTarget } from '../../system/git/target.js';
import { withLock } from '../../system/lock.js';
import { packageFile } from '../../system/package.js';
import { isForwarding } from './forwarder.js';
import { hookFiles, isLegacyFile, keptFile } from './framework.js';
import {
  callOfKept,
  EMPTY_HOOK,
  HOOKS,
  type Hook,
  hasBlock,
  isShellScript,
  withBlock,
  withoutBlock,
} from './script.js';

export interface HookOptions {
  readonly target?: string;
  readonly onNotice?: (notice: string) => void;
}

export interface HookChange {
  readonly path: string;
  /** `added` is to a shell script that was there; `wrapped` is around any other hook, which moved to a new name. */
  readonly outcome: 'created' | 'added' | 'wrapped' | 'updated' | 'unchanged' | 'removed';
}

const EXECUTABLE = 0o755;

export interface HookFolders {
  readonly top: string;
  /** Where this repository's hooks are run from. */
  readonly active: string;
  /** Where they would be without `core.hooksPath`. */
  readonly own: string;
  /** Our global hooks, if git runs them here. They hand over to the repository's own. */
  readonly global: string | undefined;
  readonly isShared: boolean;
  readonly isInWorkTree: boolean;
}

/** Git knows where they are, with `core.hooksPath` and worktrees taken into account. */
export async function findHooks(path: string): Promise<HookFolders> {
  const target = await openTarget(path);
  const { folder: start, repository } = target;
  if (!repository) throw new SecretscanError('git', `hooks need git, but ${start} is not a git repository`);
  const top = repository.workTree ?? repository.gitFolder;
  const answers = await revParse({ ...target, folder: top }, ['--git-path', 'hooks', '--git-common-dir']);
  const [folder = '', common = ''] = answers.map((answer) => resolve(top, answer));
  const own = join(common, 'hooks');
  const global = isForwarding(folder) ? folder : undefined;
  const isOwn = global !== undefined || folder.startsWith(common + sep);
  const isInWorkTree = !isOwn && folder.startsWith(top + sep);
  return { top, active: global ? own : folder, own, global, isInWorkTree, isShared: !isOwn && !isInWorkTree };
}

/** The text is empty for what we must not edit: a binary, or a link, whose end may serve other repositories. */
export function readHook(path: string): { text: string; mode: number } | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const bytes = stats?.isFile() ? readFileSync(path) : undefined;
  return stats && { text: bytes && isUtf8(bytes) ? bytes.toString() : '', mode: stats.mode & 0o777 };
}

export const holdsOurLines = (path: string): boolean => hasBlock(readHook(path)?.text ?? '');

export function install(path: string, hook: Hook, flags: readonly string[]): HookChange['outcome'] {
  const launcher = { node: process.execPath, script: fileURLToPath(packageFile('bin/secretscan.js')), flags };
  const write = (text: string, mode: number): void =>
    writeAtomically({ path, content: withBlock(text, hook, launcher), mode });
  const existing = readHook(path);
  if (!existing) {
    write(EMPTY_HOOK, EXECUTABLE);
    return 'created';
  }
  const { text, mode } = existing;
  const isActive = (mode & 0o100) !== 0 || process.platform === 'win32';
  if (hasBlock(text)) {
    if (isActive && withBlock(text, hook, launcher) === text) return 'unchanged';
    write(text, isActive ? mode : EXECUTABLE);
    return 'updated';
  }
  // In place, a script keeps its name and folder, by which husky's and others' find what to run.
  if (isActive && isShellScript(text)) {
    write(text, mode);
    return 'added';
  }
  const kept = keptFile(path);
  if (readHook(kept))
    throw new SecretscanError('io', `cannot keep ${path} as ${kept}, which exists; move one of them away`);
  renameSync(path, kept);
  try {
    write(EMPTY_HOOK + callOfKept(hook), EXECUTABLE);
  } catch (error) {
    renameSync(kept, path);
    throw error;
  }
  return 'wrapped';
}

export function uninstall(path: string, hook: Hook): void {
  const { text = '', mode } = readHook(path) ?? {};
  const rest = withoutBlock(text);
  const isWrapper = rest === EMPTY_HOOK + callOfKept(hook);
  if (isWrapper && readHook(keptFile(path))) renameSync(keptFile(path), path);
  else if (isWrapper || rest === EMPTY_HOOK) rmSync(path);
  else if (rest !== text) writeAtomically({ path, content: rest, mode });
}

export async function changing<T>(path: string, change: () => Promise<T>): Promise<T> {
  try {
    return await change();
  } catch (error) {
    throw error instanceof SecretscanError
      ? error
      : new SecretscanError('io', `cannot change the hook ${path}: ${describeCause(error)}`);
  }
}

export function installIn(folder: string, hook: Hook, flags: readonly string[]): Promise<HookChange> {
  return changing(join(folder, hook), () => {
    mkdirSync(folder, { recursive: true });
    return withLock(join(folder, hook), () => {
      const [path, other] = hookFiles(folder, hook);
      const outcome = install(path, hook, flags);
      // Lines in the framework's own script would scan a second time.
      if (isLegacyFile(path) && holdsOurLines(other)) uninstall(other, hook);
      return { path, outcome };
    });
  });
}

export async function installHook(
  hook: Hook,
  flags: readonly string[],
  { target = '.', onNotice }: HookOptions,
): Promise<HookChange> {
  const { active: folder, global, isShared, isInWorkTree } = await findHooks(target);
  const change = await installIn(folder, hook, flags);
  if (global && holdsOurLines(join(global, hook)))
    onNotice?.(`the global ${hook} hook scans too, so each scan runs twice here`);
  if (isLegacyFile(change.path))
    onNotice?.('the pre-commit framework runs this file before its own hooks; `pre-commit install -f` would delete it');
  if (isShared) onNotice?.('core.hooksPath is outside this work tree, so every repository that uses it gets the hook');
  if (folder.endsWith(join('.husky', '_'))) {
    onNotice?.(
      `husky writes this folder anew on each install; to last, the call belongs in .husky/${hook} (see docs/hooks.md)`,
    );
  } else if (isInWorkTree)
    onNotice?.('core.hooksPath is in the work tree; if you commit the hook, others need secretscan on their PATH');
  return change;
}

/** With no `hook`, both. A hook without our lines is left alone. */
export async function uninstallFrom(folder: string, hook: Hook | undefined): Promise<HookChange[]> {
  const changes: HookChange[] = [];
  for (const name of hook ? [hook] : HOOKS) {
    await changing(join(folder, name), async () => {
      for (const path of hookFiles(folder, name).filter(holdsOurLines)) {
        await withLock(join(folder, name), () => uninstall(path, name));
        changes.push({ path, outcome: 'removed' });
      }
    });
  }
  return changes;
}

export async function uninstallHooks(
  hook: Hook | undefined,
  { target = '.', onNotice }: HookOptions,
): Promise<HookChange[]> {
  const { active, global, isShared } = await findHooks(target);
  const changes = await uninstallFrom(active, hook);
  if (isShared && changes.length > 0)
    onNotice?.(
      "that hook was shared through core.hooksPath, so every repository that uses it has lost the scan; 'secretscan hook install' puts it back",
    );
  if (global && (hook ? [hook] : HOOKS).some((name) => holdsOurLines(join(global, name))))
    onNotice?.(
      "the global hook still scans this and every other repository; 'secretscan hook uninstall --global' removes it",
    );
  return changes;
}
