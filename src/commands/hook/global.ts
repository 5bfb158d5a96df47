/** Hooks for every repository of this user. Git then runs no repository's own hooks, so ours pass each call on. */
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { SecretscanError } from '../../domain/errors.js';
import { writeAtomically } from '../../system/atomic-write.js';
import { fieldText, gitFields } from '../../system/git/run.js';
import { FORWARDED_HOOKS, forwarderOf, isForwarding } from './forwarder.js';
import { type HookChange, type HookOptions, installIn, uninstallFrom } from './install.js';
import { HOOKS, type Hook, hasBlock } from './script.js';

const config = (...args: string[]): Promise<string[]> =>
  gitFields({ folder: process.cwd() }, ['config', ...args], '\n', { accept: [1, 5] });

/** The folder that the user's or the machine's git config names. */
async function configuredFolder(): Promise<string | undefined> {
  for (const scope of ['--global', '--system']) {
    const [folder] = (await config(scope, '--includes', '--type=path', 'core.hooksPath')).map(fieldText);
    if (folder === undefined) continue;
    if (isAbsolute(folder)) return folder;
    throw new SecretscanError(
      'git',
      `core.hooksPath is ${folder} in each repository, so there is no one folder for global hooks`,
    );
  }
  return undefined;
}

const ownFolder = (): string => join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'secretscan', 'hooks');

export async function installGlobalHook(
  hook: Hook,
  flags: readonly string[],
  { onNotice }: HookOptions,
): Promise<HookChange> {
  const configured = await configuredFolder();
  if (configured !== undefined && configured !== ownFolder() && !isForwarding(configured)) {
    onNotice?.("core.hooksPath was set already, so the hook went there; as before, git runs no repository's own hooks");
    return installIn(configured, hook, flags);
  }
  const folder = configured ?? ownFolder();
  const missing = FORWARDED_HOOKS.filter((name) => !existsSync(join(folder, name)));
  mkdirSync(folder, { recursive: true });
  writeAtomically(...missing.map((name) => ({ path: join(folder, name), content: forwarderOf(name), mode: 0o755 })));
  const { path, outcome } = await installIn(folder, hook, flags);
  if (configured === undefined) {
    await config('--global', 'core.hooksPath', folder);
    onNotice?.("set core.hooksPath in your global git config; each repository's own hooks still run");
  }
  return { path, outcome: outcome === 'added' ? 'created' : outcome };
}

/** Once no hook of ours is left in our folder, git's config is as it was. What others put there keeps it in use. */
export async function uninstallGlobalHooks(hook: Hook | undefined): Promise<HookChange[]> {
  const folder = await configuredFolder();
  if (folder === undefined) return [];
  const changes = await uninstallFrom(folder, hook);
  if (!isForwarding(folder)) return changes;
  const textOf = (name: string): string =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '';
  if (
    HOOKS.some((name) => hasBlock(textOf(name))) ||
    FORWARDED_HOOKS.some((name) => textOf(name) !== forwarderOf(name))
  )
    return changes;
  await config('--global', '--unset', 'core.hooksPath');
  for (const name of FORWARDED_HOOKS) rmSync(join(folder, name));
  return changes;
}
