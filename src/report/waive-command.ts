import type { Report } from '../domain/report.js';
import { FILE_RULE } from '../domain/waiver.js';
import { gateOf } from '../quantify/verdict.js';
import { shellWord } from './escape.js';

const MAX_NAMED = 5;

/** Waives what blocks or, if nothing does, what warns. `out` is for a folder where `waive` would not look. */
export function waiveCommand({ findings, checks, verdict }: Report, out: string | undefined): string | undefined {
  const files = checks.find(({ id }) => id === FILE_RULE)?.paths ?? [];
  const names = [
    ...findings.filter((finding) => verdict !== 'PASS' && gateOf(finding) === verdict).map(({ id }) => id),
    ...files.map((path) => (path.startsWith('-') ? `./${path}` : path)),
  ];
  if (names.length === 0) return undefined;
  const which = names.length > MAX_NAMED ? 'ID...' : names.map(shellWord).join(' ');
  return `secretscan waive ${which} --reason "..."${out === undefined ? '' : ` --out ${shellWord(out)}`}`;
}
