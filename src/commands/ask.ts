import { closeSync, constants, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadRepositoryConfig } from '../config/repository-config.js';
import { describeCause, SecretscanError } from '../domain/errors.js';
import type { Masked } from '../domain/masked.js';
import type { Finding, Report } from '../domain/report.js';
import type { Secret } from '../domain/secret.js';
import { maskKeepingIds } from '../lens/ids.js';
import type { Answer } from '../lens/reviewer.js';
import { addAuthors } from '../pipeline/add-authors.js';
import { findSecretsInScope } from '../pipeline/find-secrets.js';
import { DEFAULT_OUT, type PipelineResult, runPipeline, type ScanOptions } from '../pipeline/index.js';
import { answerLines, renderExchange } from '../report/advice/ask.js';
import { asksAboutPast, type Lookup, lookUp } from '../report/advice/ask-lookup.js';
import { checkReplaceable } from '../report/own-files.js';
import { commonFolder } from '../system/git/several-targets.js';
import { openTarget } from '../system/git/target.js';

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

/** Only a scan of all history knows the first commit and HEAD, so for any other scope history is searched too. */
async function pastOf(report: Report, options: ScanOptions): Promise<Lookup['past']> {
  const byFingerprint = (secrets: readonly Secret[]): Lookup['past'] =>
    new Map(secrets.map((one) => [one.fingerprint, one]));
  if (report.scope.kind === 'history') return byFingerprint(report.findings);
  const target = await openTarget(options.target ?? (options.paths ? commonFolder(options.paths) : '.'));
  if (!target.repository) return undefined;
  const { settings } = await loadRepositoryConfig(target, options);
  const search = await findSecretsInScope(target, settings, { ...options, verify: false, scope: { kind: 'history' } });
  // Without a key that lasts, each search has its own fingerprints.
  if (search.keyId !== undefined && report.keyId !== undefined && search.keyId !== report.keyId) return undefined;
  for (const gap of search.gaps) options.onNotice?.(gap);
  return byFingerprint((await addAuthors(search, target)).found.map(({ secret }) => secret));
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
  const past = asksAboutPast(question) ? await pastOf(result.report, options) : undefined;
  const lookup = { ...lookUp(question, findings), past };
  const { report, answer } = await consult(result, question, [...new Set([...lookup.matches, ...findings])], options);
  const lines = answerLines(report, lookup, answer);
  append(join(result.out, 'ask.md'), renderExchange(report, question, lines));
  return { report, answer: lines.join('\n') };
}
