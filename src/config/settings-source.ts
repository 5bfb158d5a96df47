/** Where a settings file is read from, which is also where the files that it extends are looked for. */
import { dirname, isAbsolute, join, posix, relative, resolve } from 'node:path';
import { SecretscanError } from '../domain/errors.js';
import { MAX_CONFIG_BYTES } from '../domain/limits.js';
import { SETTINGS_FILE } from '../domain/settings.js';
import { type RepositoryFile, type Revision, readRepositoryFile } from '../system/git/repository-files.js';
import type { Target } from '../system/git/target.js';
import { readTextFile } from '../system/text.js';

export const WHAT = 'the settings file';

export interface SettingsSource extends RepositoryFile {
  /** Reads a file by a path that is relative to this one. */
  open(path: string): Promise<SettingsSource>;
}

export function sourceOnDisk(name: string, text: string = readTextFile(name, WHAT)): SettingsSource {
  return { name, text, open: async (path) => sourceOnDisk(isAbsolute(path) ? path : join(dirname(name), path)) };
}

/** What a revision extends comes from that revision too, so that a change cannot excuse itself through it. */
async function openFrom(target: Target, revision: Revision, from: string, path: string): Promise<SettingsSource> {
  const top = target.repository?.workTree;
  const fromTop = isAbsolute(path) && top ? relative(top, path) : posix.join(posix.dirname(from), path);
  const isOutside = fromTop.startsWith('../') || (isAbsolute(path) && !top);
  if (isOutside && top) return sourceOnDisk(resolve(top, fromTop));
  const source = isOutside ? undefined : await sourceInRepository(target, revision, fromTop);
  if (source) return source;
  throw new SecretscanError('config', `${revision.name}:${from} extends ${path}, which ${revision.name} does not have`);
}

/** Resolves to `undefined` if there is no such file. */
export async function sourceInRepository(
  target: Target,
  revision: Revision | undefined,
  file: string = SETTINGS_FILE,
): Promise<SettingsSource | undefined> {
  const found = await readRepositoryFile(target, revision, { file, what: WHAT, maxBytes: MAX_CONFIG_BYTES });
  if (!found) return undefined;
  return revision
    ? { ...found, open: (path) => openFrom(target, revision, file, path) }
    : sourceOnDisk(found.name, found.text);
}
