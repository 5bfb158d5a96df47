import { closeSync, constants, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeCause, SecretscanError } from '../domain/errors.js';
import type { Masked } from '../domain/masked.js';
import type { Finding, Report } from '../domain/report.js';
import { maskKeepingIds } from '../lens/ids.js';
import type { Answer } from '../lens/reviewer.js';
import { DEFAULT_OUT, type PipelineResult, runPipeline, type ScanOptions } from '../pipeline/index.js';
import { answerLines, renderExchange } from '../report/advice/ask.js';
import { lookUp } from '../report/advice/ask-lookup.js';
import { checkReplaceable } from '../report/own-files.js';

const MAX_QUESTION_LENGTH = 2000;
/** A repository could commit a link in the place of `ask.md`. */
const APPEND = constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | (constants.O_NOFOLLOW ?? 0);

/** Asks the model, if there is one. The report then counts this call too, but no failure of it changes the verdict. */
export async function consult(
  { report, reviewer }: PipelineResult,
  question: Masked,
  findings: readonly Finding[],
  { onNotice }: ScanOptions,
): Promise<{ report: Report; answer: Answer | undefined }> {
  const answer = await reviewer.answer?.({ question, report, findings });
  const summary = reviewer.summary();
  for (const failure of summary.failures ?? []) if (!report.gaps.includes(failure)) onNotice?.(failure);
  return { report: { ...report, reviewer: { ...report.reviewer, ...summary } }, answer };
}

function append(path: string, text: string): void {
  try {
    const descriptor = openSync(path, APPEND);
    try {
      writeFileSync(descriptor, text);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    throw new SecretscanError('io', `cannot write ${path}: ${describeCause(error)}`);
  }
}

/** Scans, answers from the result, and appends both question and answer to `ask.md` in the out folder. */
export async function ask(rawQuestion: string, options: ScanOptions = {}): Promise<{ report: Report; answer: string }> {
  if (rawQuestion.trim() === '' || rawQuestion.length > MAX_QUESTION_LENGTH)
    throw new SecretscanError('usage', `ask takes a question of 1 to ${MAX_QUESTION_LENGTH} characters`);
  checkReplaceable(join(options.out ?? DEFAULT_OUT, 'ask.md'));
  const result = await runPipeline(options);
  const { findings } = result.report;
  const question = maskKeepingIds(rawQuestion.trim(), new Set(findings.map(({ id }) => id)), result.masker);
  const lookup = lookUp(question, findings);
  const { report, answer } = await consult(result, question, [...new Set([...lookup.matches, ...findings])], options);
  const lines = answerLines(report, lookup, answer);
  append(join(result.out, 'ask.md'), renderExchange(report, question, lines));
  return { report, answer: lines.join('\n') };
}
