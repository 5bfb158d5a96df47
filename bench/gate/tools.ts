/** Runs each scanner on a folder, with its default rules and no verification, and reads its report alike. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { gateOf } from '../../src/quantify/verdict.js';
import { scan, withScratch } from '../accuracy/scan.js';

/** One distinct value that would stop a push or ask for attention. */
export interface Alarm {
  /** `path:line`, from the scanned folder. */
  readonly places: readonly string[];
  /** The other scanners have one outcome: whatever they report fails the job. */
  readonly blocks: boolean;
  readonly isPrivateKey: boolean;
}

interface Match {
  readonly path: string;
  readonly line: number;
  readonly value: string;
  readonly rule: string;
}

function runPeer<Entry>(
  folder: string,
  program: string,
  args: (report: string) => string[],
  read: (entry: Entry) => Match,
): Alarm[] {
  const entries: Entry[] = withScratch((scratch) => {
    const report = join(scratch, 'report.json');
    const { error, status, stderr } = spawnSync(program, args(report), {
      cwd: folder,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    if (error || status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr}`);
    return JSON.parse(readFileSync(report, 'utf8')) ?? [];
  });
  const byValue = new Map<string, Match[]>();
  for (const match of entries.map(read)) byValue.set(match.value, [...(byValue.get(match.value) ?? []), match]);
  return [...byValue.values()].map((matches) => ({
    places: matches.map(({ path, line }) => `${relative(folder, resolve(folder, path))}:${line}`),
    blocks: true,
    isPrivateKey: matches.some(({ rule }) => /^(?:pem )?private.key$/i.test(rule)),
  }));
}

const leaks =
  (program: string) =>
  (folder: string): Alarm[] =>
    runPeer<{ File: string; StartLine: number; Secret: string; RuleID: string }>(
      folder,
      program,
      (report) => ['dir', '.', '--exit-code', '0', '--log-level', 'error', '-f', 'json', '-r', report],
      ({ File, StartLine, Secret, RuleID }) => ({ path: File, line: StartLine, value: Secret, rule: RuleID }),
    );

export const TOOLS: Readonly<Record<string, (folder: string) => Alarm[]>> = {
  secretscan: (folder) =>
    scan(['--strict', '--target', folder])
      .findings.filter((finding) => gateOf(finding) !== 'PASS')
      .map((finding) => ({
        places: finding.locations.map(({ path, line }) => `${path}:${line}`),
        blocks: gateOf(finding) === 'BLOCK',
        isPrivateKey: finding.kind === 'private-key',
      })),
  gitleaks: leaks('gitleaks'),
  betterleaks: leaks('betterleaks'),
  credsweeper: (folder) =>
    runPeer<{ rule: string; line_data_list: { path: string; line_num: number; value: string }[] }>(
      folder,
      'credsweeper',
      (report) => ['--path', folder, '--no-stdout', '--save-json', report],
      ({ rule, line_data_list: [{ path, line_num, value }] }) => ({ path, line: line_num, value, rule }),
    ),
};
