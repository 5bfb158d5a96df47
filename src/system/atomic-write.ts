import { closeSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { describeCause, SecretscanError } from '../domain/errors.js';
import { ownerTag, removeLeftovers } from './leftovers.js';

export interface FileContent {
  readonly path: string;
  /** Pieces let a report be larger than one string. */
  readonly content: string | Iterable<string>;
  readonly mode?: number;
}

/** Unique among processes on all machines that share a folder. */
export function temporaryName(path: string): string {
  return `${path}.${ownerTag()}-${Math.random().toString(36).slice(2)}.tmp`;
}

/** Removes the drafts of these files that a killed run left in a folder. */
export function removeOldDrafts(folder: string, names: readonly string[]): void {
  const anyName = names.map((name) => name.replaceAll('.', '\\.')).join('|');
  removeLeftovers(folder, new RegExp(String.raw`^(?:${anyName})\.(?<pid>\d+)-(?:(?<host>\w*)-)?[a-z\d]*\.tmp$`));
}

/** Replaces the files only once all are written in full, so a full disk or a kill leaves the earlier ones whole. */
export function writeAtomically(...files: readonly FileContent[]): void {
  const drafts = files.map((file) => ({ ...file, draft: temporaryName(file.path) }));
  let current = '';
  try {
    for (const { path, draft, content, mode } of drafts) {
      current = path;
      const descriptor = openSync(draft, 'wx', mode);
      try {
        for (const piece of typeof content === 'string' ? [content] : content) writeFileSync(descriptor, piece);
      } finally {
        closeSync(descriptor);
      }
    }
    for (const { path, draft } of drafts) {
      current = path;
      renameSync(draft, path);
    }
  } catch (error) {
    for (const { draft } of drafts) rmSync(draft, { force: true });
    throw new SecretscanError('io', `cannot write ${current}: ${describeCause(error)}`);
  }
}
