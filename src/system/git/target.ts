/** What `--target` names, and the repository that it lies in. */

import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { describeCause, SecretscanError } from '../../domain/errors.js';
import type { ImageTarget } from '../../domain/scope.js';
import type { GitContext } from './context.js';
import { variablesFor, variablesNaming } from './hook-variables.js';
import { fieldText, gitFields } from './run.js';

export interface Repository {
  readonly gitFolder: string;
  /** Absent in a bare repository. */
  readonly workTree: string | undefined;
  /** The target's folder within the work tree: empty, or ending in `/`. */
  readonly prefix: string;
  /** Absent before the first commit. */
  readonly head: string | undefined;
  readonly shallow: boolean;
  /** Cloned with a filter, so that some objects are only on the remote. */
  readonly partial: boolean;
}

export interface Target extends GitContext {
  /** The real path of the target, or of the folder that holds it. Reported paths are relative to this. */
  readonly folder: string;
  /** The name of a target that is one file. */
  readonly file: string | undefined;
  readonly repository: Repository | undefined;
  /** If given, only these files and folders in it are scanned. */
  readonly parts?: readonly Target[] | undefined;
  /** What is scanned in place of the folder, which is then the working directory and gives only settings and waivers. */
  readonly stream?: { readonly kind: 'stdin' } | ({ readonly kind: 'image' } & ImageTarget);
}

const QUESTIONS = [
  '--git-path',
  'objects/pack',
  '--absolute-git-dir',
  '--is-inside-work-tree',
  '--is-shallow-repository',
  '--show-prefix',
];

function hasPromisorPack(folder: string): boolean {
  return existsSync(folder) && readdirSync(folder).some((name) => name.endsWith('.promisor'));
}

async function findRepository(git: GitContext): Promise<Repository | undefined> {
  const { folder } = git;
  try {
    const answers = await gitFields(git, ['rev-parse', ...QUESTIONS, '--verify', '-q', 'HEAD'], '\n', {
      accept: [1],
    });
    const [packs = '', gitFolder = '', inWorkTree, shallow, prefix = '', head] = answers.map(fieldText);
    const workTree = inWorkTree === 'true' ? resolve(folder, prefix.replace(/[^/]+/g, '..')) : undefined;
    return {
      gitFolder,
      workTree,
      prefix,
      head,
      shallow: shallow === 'true',
      partial: hasPromisorPack(resolve(folder, packs)),
    };
  } catch (error) {
    if (error instanceof SecretscanError && error.message.includes('not a git repository (or any')) return undefined;
    throw error;
  }
}

/** The tags of one image are versions of one target, so that a scan round can follow another. */
export async function openImage(image: ImageTarget): Promise<Target> {
  const file = image.reference.replace(/(?::[^/:@]*)?(?:@.*)?$/, '');
  return { ...(await openTarget('.')), file, stream: { kind: 'image', ...image } };
}

/** `-` is standard input. */
export async function openTarget(path: string): Promise<Target> {
  if (path === '-') {
    if (process.stdin.isTTY) throw new SecretscanError('usage', 'the target is standard input, so pipe its content in');
    return { ...(await openTarget('.')), file: path, stream: { kind: 'stdin' } };
  }
  let real: string;
  let isFolder: boolean;
  try {
    real = realpathSync.native(path);
    const stats = statSync(real);
    isFolder = stats.isDirectory();
    if (!isFolder && !stats.isFile()) throw new Error('it is neither a folder nor a regular file');
  } catch (error) {
    throw new SecretscanError('io', `cannot scan the target ${path}: ${describeCause(error)}`);
  }
  const folder = isFolder ? real : dirname(real);
  const file = isFolder ? undefined : basename(real);
  const hookVariables = await variablesNaming(folder);
  const repository = await findRepository({ folder, hookVariables });
  return { folder, file, repository, hookVariables: hookVariables ?? (repository && variablesFor(repository)) };
}
