/** Tells which files of other tools a scan disregards. */
import { existsSync } from 'node:fs';
import { OTHER_TOOL_FILES, type OtherToolFile, type Settings } from '../domain/settings.js';
import { pathAtTop } from '../system/git/repository-files.js';
import type { Target } from '../system/git/target.js';

export function unimportedFiles(target: Target, { imported = [] }: Settings): OtherToolFile[] {
  return OTHER_TOOL_FILES.filter((name) => !imported.includes(name) && existsSync(pathAtTop(target, name)));
}

export function describeUnimported(names: readonly string[]): string {
  const [are, them] = names.length > 1 ? ['are', 'them'] : ['is', 'it'];
  return `${names.join(' and ')} ${are} not imported, so the builtin scanner disregards ${them}; run 'secretscan init'`;
}
