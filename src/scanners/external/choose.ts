/** Decides which scanners run. Every scan loads this, so it imports nothing of the tools themselves. */

import { SecretscanError } from '../../domain/errors.js';
import { BUILTIN_SCANNER } from '../../domain/scanner-run.js';
import { findProgram } from '../../system/find-program.js';

const TOOL_NAMES = ['gitleaks', 'betterleaks', 'trufflehog', 'detect-secrets'] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

export interface Program {
  readonly name: ToolName;
  readonly path: string;
  /** gitleaks is on PATH too, and is left out in favour of this one. */
  readonly standsIn?: boolean;
}

export interface Choice {
  readonly builtin: boolean;
  readonly programs: readonly Program[];
}

function installed(names: readonly ToolName[]): Program[] {
  return names.flatMap((name) => {
    const path = findProgram(name);
    return path === undefined ? [] : [{ name, path }];
  });
}

function chooseInstalled(): Program[] {
  const programs = installed(TOOL_NAMES);
  const [first, second, ...others] = programs;
  return first?.name === 'gitleaks' && second?.name === 'betterleaks'
    ? [{ ...second, standsIn: true }, ...others]
    : programs;
}

export function chooseScanners(asked: readonly string[] | undefined): Choice {
  if (asked === undefined) return { builtin: true, programs: chooseInstalled() };
  const known: readonly string[] = [BUILTIN_SCANNER, ...TOOL_NAMES];
  const names = asked.map((name) => name.toLowerCase());
  const unknown = asked.find((name) => !known.includes(name.toLowerCase()));
  if (unknown !== undefined || names.length === 0) {
    const problem = unknown === undefined ? 'name at least one scanner' : `there is no scanner named '${unknown}'`;
    throw new SecretscanError('usage', `--scanners: ${problem}; choose from ${known.join(', ')}`);
  }
  const wanted = TOOL_NAMES.filter((name) => names.includes(name));
  const programs = installed(wanted);
  const absent = wanted.find((name) => !programs.some((program) => program.name === name));
  if (absent) throw new SecretscanError('usage', `--scanners: ${absent} is not on PATH; install it or leave it out`);
  return { builtin: names.includes(BUILTIN_SCANNER), programs };
}
