/** Finds the files in which a repository speaks for itself: at its top, on the disk or in a revision. */

import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { SecretscanError } from '../../domain/errors.js';
import { decodeText, readTextFile } from '../text.js';
import { revParse } from './client.js';
import { ObjectReader } from './objects.js';
import { gitFields } from './run.js';
import type { Target } from './target.js';

export interface RepositoryFile {
  readonly text: string;
  /** For errors. */
  readonly name: string;
}

export interface Revision {
  /** As it was given. */
  readonly name: string;
  readonly commit: string;
}

/** Outside git, the target's folder is the top. */
export function pathAtTop({ repository, folder }: Target, file: string): string {
  return relative('.', join(repository?.workTree ?? folder, file));
}

/** The revision to read from, if not the disk. A bare repository has only HEAD to offer. */
export async function findRevision(target: Target, name: string | undefined): Promise<Revision | undefined> {
  const { repository, folder } = target;
  if (name === undefined) {
    return repository?.head && !repository.workTree ? { name: 'HEAD', commit: repository.head } : undefined;
  }
  if (!repository) throw new SecretscanError('git', `--settings-from needs git, but ${folder} is not a git repository`);
  const [commit] = await revParse(target, ['--verify', '--quiet', '--end-of-options', `${name}^{commit}`]);
  if (commit === undefined || !/^[0-9a-f]+$/.test(commit)) {
    throw new SecretscanError('git', `--settings-from: there is no commit '${name}' here; it may need fetching`);
  }
  return { name, commit };
}

async function readAt(target: Target, revision: Revision, file: string, maxBytes: number): Promise<Buffer | undefined> {
  const refuse = (cause: string): SecretscanError =>
    new SecretscanError('io', `cannot read ${revision.name}:${file}: ${cause}`);
  const [entry] = await gitFields(target, ['ls-tree', '--full-tree', revision.commit, '--', file], '\n');
  if (entry === undefined) return undefined;
  const [mode = '', , oid = ''] = entry.split(/\s/);
  if (!mode.startsWith('100')) throw refuse('it is not a regular file');
  const reader = new ObjectReader(target);
  const pieces: Buffer[] = [];
  const header = await reader
    .read(oid, (piece, _, { size }) => {
      if (size > maxBytes) throw refuse(`it is larger than the limit of ${maxBytes} bytes`);
      pieces.push(Buffer.from(piece));
    })
    .finally(() => reader.close());
  if (!header) throw refuse('this clone lacks its content');
  return Buffer.concat(pieces);
}

/** Resolves to `undefined` if there is no such file. `what` names it in an error, as in "the settings". */
export async function readRepositoryFile(
  target: Target,
  revision: Revision | undefined,
  { file, what, maxBytes }: { readonly file: string; readonly what: string; readonly maxBytes: number },
): Promise<RepositoryFile | undefined> {
  if (revision) {
    const bytes = await readAt(target, revision, file, maxBytes);
    return bytes && { text: decodeText(bytes), name: `${revision.name}:${file}` };
  }
  const path = pathAtTop(target, file);
  return existsSync(path) ? { text: readTextFile(path, what, maxBytes), name: path } : undefined;
}
