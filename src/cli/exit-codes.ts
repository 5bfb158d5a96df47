import type { Verdict } from '../domain/report.js';

export const FAIL_ON = ['warn', 'block', 'never'] as const;
export type FailOn = (typeof FAIL_ON)[number];

export const EXIT_ERROR = 4;
const EXIT_CODES: Readonly<Record<Verdict, number>> = { PASS: 0, WARN: 2, BLOCK: 3 };

export function exitCodeOf(verdict: Verdict, failOn: FailOn): number {
  const fails = failOn === 'warn' || (failOn === 'block' && verdict === 'BLOCK');
  return fails ? EXIT_CODES[verdict] : 0;
}

/** How a command hands back its exit code. Only the entry file sets it on the process. */
export type Finish = (exitCode: number) => void;
