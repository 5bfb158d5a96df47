import type { Report } from '../domain/report.js';
import { FILE_RULE } from '../domain/waiver.js';
import { gateOf } from '../quantify/verdict.js';
import { shellWord } from './escape.js';

const MAX_NAMED = 5;

/** `out` is for a folder where `waive` would not look. */
export const outFlag = (out: string | undefined): string => (out === undefined ? '' : ` --out ${shellWord(out)}`);

/** The files that fail a check, as words that name them to `waive`. */
export function failingFileWords({ checks }: Pick<Report, 'checks'>): string[] {
  const paths = checks.find(({ id, status }) => id === FILE_RULE && status === 'FAIL')?.paths ?? [];
  return paths.map((path) => shellWord(path.startsWith('-') ? `./${path}` : path));
}

/** Waives what blocks or, if nothing does, what warns. */
export function waiveCommand(report: Report, out: string | undefined): string | undefined {
  const { findings, verdict } = report;
  const words = [
    ...findings.filter((finding) => verdict !== 'PASS' && gateOf(finding) === verdict).map(({ id }) => id),
    ...failingFileWords(report),
  ];
  if (words.length === 0) return undefined;
  return `secretscan waive ${words.length > MAX_NAMED ? 'ID...' : words.join(' ')} --reason "..."${outFlag(out)}`;
}
