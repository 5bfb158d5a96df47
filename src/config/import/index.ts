/** Reads other tools' files at the top of a repository. */
import { existsSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import { MAX_CONFIG_BYTES } from '../../domain/limits.js';
import type { OtherToolFile } from '../../domain/settings.js';
import type { RepositoryFile } from '../../system/git/repository-files.js';
import { readTextFile } from '../../system/text.js';
import { importBaseline } from './detect-secrets.js';
import { importGitleaksConfig, importGitleaksIgnore } from './gitleaks.js';
import { Imported } from './imported.js';

export function readOtherTools(top: string, names: readonly OtherToolFile[]): Imported {
  const into = new Imported();
  const read = (name: string): RepositoryFile | undefined => {
    const path = isAbsolute(name) ? name : join(top, name);
    if (!existsSync(path)) return undefined;
    if (!isAbsolute(name) && !name.startsWith('..')) into.files.push(posix.normalize(name));
    return { name, text: readTextFile(path, 'the file', 16 * MAX_CONFIG_BYTES) };
  };
  for (const name of names) {
    const file = read(name);
    if (!file) continue;
    if (name === '.gitleaks.toml') importGitleaksConfig(file, read, into);
    else if (name === '.gitleaksignore') importGitleaksIgnore(file, into);
    else importBaseline(file, into);
  }
  return into;
}
