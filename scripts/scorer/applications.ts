/** Lists of applications, and the labels that say which of their candidates are not harmless. */
import { readFileSync } from 'node:fs';

export interface Application {
  /** `owner/name`. */
  readonly name: string;
  readonly commit: string;
  /** Of its checkout. */
  readonly folder: string;
}

/** `either` is for what careful people would differ on. */
export type Verdict = 'real' | 'either' | 'harmless';

const rowsOf = (file: URL | string): string[] =>
  readFileSync(file, 'utf8')
    .split('\n')
    .filter((row) => row && !row.startsWith('#'));

export function readApplications(file: URL | string): Application[] {
  return rowsOf(file).map((row) => {
    const [name, commit] = row.split(' ');
    return { name, commit, folder: name.replace('/', '+') };
  });
}

/** By `owner/name/path:line`. */
export function readLabels(file: URL | string): Map<string, Verdict> {
  return new Map(rowsOf(file).map((row) => [row.slice(row.indexOf(' ') + 1), row.split(' ', 1)[0] as Verdict]));
}
