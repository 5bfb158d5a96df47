/** What protects a clone: which hooks git would run there, and whether each of them scans. */
import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findProgram } from '../../system/find-program.js';
import { fileMentions } from './ci-files.js';
import { hookFiles, isLegacyFile } from './framework.js';
import { type HookFolders, readHook } from './install.js';
import { type Hook, launcherIn } from './script.js';

export interface Protection {
  /** The file that calls secretscan. */
  readonly path: string;
  readonly isShared: boolean;
  /** Known only for a hook that `hook install` wrote. */
  readonly flags?: readonly string[];
  /** Why it does not scan after all. */
  readonly fault?: string;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function installedIn(folder: string, hook: Hook, isShared: boolean): Protection[] {
  if (!existsSync(join(folder, './'))) return [];
  const [home, other] = hookFiles(folder, hook);
  return [home, other].flatMap((path) => {
    const launcher = launcherIn(readHook(path)?.text ?? '');
    if (!launcher) return [];
    const canStart = (existsSync(launcher.script) && isExecutable(launcher.node)) || findProgram('secretscan');
    const fault =
      (isLegacyFile(path) && path !== home && 'only the pre-commit framework runs this file') ||
      (!isExecutable(path) && 'it is not executable') ||
      (!canStart && 'it cannot find secretscan, and so stops git') ||
      undefined;
    return [{ path, isShared, flags: launcher.flags, fault }];
  });
}

/** A call that a person wrote, in the hook itself or where the hook manager that git runs would find it. */
function calledByHand({ active, top }: HookFolders, hook: Hook): Protection[] {
  const script = join(active, hook);
  if (!existsSync(script) || !isExecutable(script)) return [];
  const call = new RegExp(`\\bsecretscan\\b.* ${hook}\\b`);
  const id = new RegExp(`id: *["']?${hook === 'pre-push' ? 'secretscan-push' : 'secretscan'}["']?\\s*$`);
  const places: (readonly [string, RegExp])[] = [[script, call]];
  if (active.endsWith(join('.husky', '_'))) places.push([join(dirname(active), hook), call]);
  if (fileMentions(script, /pre_commit/)) places.push([join(top, '.pre-commit-config.yaml'), id]);
  if (fileMentions(script, /lefthook/))
    places.push([join(top, 'lefthook.yml'), call], [join(top, '.lefthook', hook, 'secretscan.sh'), call]);
  return places.filter(([path, pattern]) => fileMentions(path, pattern)).map(([path]) => ({ path, isShared: false }));
}

export function protectionsOf(folders: HookFolders, hook: Hook): Protection[] {
  const { active, own, global, isShared } = folders;
  const hidden = active === own ? [] : installedIn(own, hook, false);
  return [
    ...(global === undefined ? [] : installedIn(global, hook, true)),
    ...installedIn(active, hook, isShared),
    ...calledByHand(folders, hook),
    ...hidden.map((one) => ({ ...one, fault: 'core.hooksPath names another folder' })),
  ];
}
