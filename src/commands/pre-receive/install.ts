/** Puts the pre-receive hook in a bare repository or a forge's hook folder, and takes it out again. */
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { copySettings } from '../../config/added-settings.js';
import { SecretscanError } from '../../domain/errors.js';
import { chooseScanners } from '../../scanners/external/choose.js';
import { withLock } from '../../system/lock.js';
import { changing, findHooks, type HookChange, holdsOurLines, install, uninstall } from '../hook/install.js';
import { SERVER_HOOK } from '../hook/script.js';

export interface ServerHookOptions {
  readonly target?: string;
  /** A folder of hooks, in place of the repository's own. */
  readonly hooksDir?: string;
  readonly settings?: string;
  readonly scanners?: readonly string[];
}

/** Forges run every program in `pre-receive.d`, and write `pre-receive` itself anew. */
async function findHookFile({ target = '.', hooksDir }: ServerHookOptions): Promise<{ path: string; isOurs: boolean }> {
  const folder = hooksDir === undefined ? (await findHooks(target)).active : resolve(hooksDir);
  const programs = folder.endsWith('.d') ? folder : join(folder, `${SERVER_HOOK}.d`);
  const isOurs = programs === folder || existsSync(programs);
  return { path: isOurs ? join(programs, 'secretscan') : join(folder, SERVER_HOOK), isOurs };
}

export async function installServerHook(flags: readonly string[], options: ServerHookOptions): Promise<HookChange> {
  // Either mistake would refuse every push.
  if (options.settings !== undefined) await copySettings(options.settings);
  if (options.scanners) chooseScanners(options.scanners);
  const { path, isOurs } = await findHookFile(options);
  return changing(path, async () => {
    if (isOurs && existsSync(path) && !holdsOurLines(path))
      throw new SecretscanError('io', `cannot write ${path}: secretscan did not write it. Move it away`);
    mkdirSync(join(path, '..'), { recursive: true });
    return { path, outcome: await withLock(path, () => install(path, SERVER_HOOK, flags)) };
  });
}

export async function uninstallServerHook(options: ServerHookOptions): Promise<HookChange[]> {
  const { path } = await findHookFile(options);
  return changing(path, async () => {
    if (!holdsOurLines(path)) return [];
    await withLock(path, () => uninstall(path, SERVER_HOOK));
    return [{ path, outcome: 'removed' }];
  });
}
