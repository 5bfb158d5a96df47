import { accessSync, constants, existsSync, lstatSync, mkdirSync, realpathSync, rmdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { describeCause, errorCode, SecretscanError } from '../domain/errors.js';
import { writeAtomically } from './atomic-write.js';

/** Where the user's key and caches live. */
export function stateFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  return join(XDG_STATE_HOME || LOCALAPPDATA || join(homedir(), '.local', 'state'), 'secretscan');
}

export function isWithin(folder: string, path: string): boolean {
  const below = relative(folder, path);
  return below.split(sep)[0] !== '..' && !isAbsolute(below);
}

/** A link on the way to `path` that lies in `root` and does not lead to something in `root`. */
export function findLinkOutOf(root: string, path: string): string | undefined {
  for (let part = resolve(path); part !== dirname(part); part = dirname(part)) {
    if (!existsSync(join(dirname(part), './')) || !lstatSync(part, { throwIfNoEntry: false })?.isSymbolicLink())
      continue;
    const staysInside = existsSync(part) && isWithin(root, realpathSync.native(part));
    if (!staysInside && isWithin(root, realpathSync.native(dirname(part)))) return part;
  }
  return undefined;
}

export function ignoreFolder(path: string): void {
  writeAtomically({ path: join(path, '.gitignore'), content: '*\n' });
}

/** If the `.gitignore` cannot be written the folder goes too, or the next run would take it for the user's. */
function createIgnoredFolder(path: string): void {
  if (mkdirSync(path, { recursive: true }) === undefined) return;
  try {
    ignoreFolder(path);
  } catch (error) {
    rmdirSync(path);
    throw error;
  }
}

/** Makes sure that reports can be written there, and returns its real path. Git ignores a folder that we create. */
export function prepareOutFolder(path: string): string {
  try {
    createIgnoredFolder(path);
    accessSync(path, constants.W_OK);
    return realpathSync.native(path);
  } catch (error) {
    if (error instanceof SecretscanError) throw error;
    const cause = errorCode(error) === 'EEXIST' ? 'it is a file' : describeCause(error);
    throw new SecretscanError('io', `cannot write to the out folder ${path}: ${cause}`);
  }
}
