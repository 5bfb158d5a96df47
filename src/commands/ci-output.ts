/** The formats that CI hosts read. */
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeCause } from '../domain/errors.js';
import type { Report } from '../domain/report.js';
import type { CiOptions } from '../report/ci/alerts.js';
import { renderAnnotations, renderJobSummary } from '../report/ci/github.js';
import { renderGitlab } from '../report/ci/gitlab.js';
import { renderSarif } from '../report/ci/sarif.js';
import { checkReplaceable } from '../report/own-files.js';
import { ScanMasker } from '../scanners/mask/scan-masker.js';
import { writeAtomically } from '../system/atomic-write.js';
import { openTarget } from '../system/git/target.js';

export const CI_FORMATS = ['sarif', 'gitlab', 'github'] as const;
export type CiFormat = (typeof CI_FORMATS)[number];

export interface CiRequest {
  readonly target: string;
  readonly out: string;
  readonly verbose: boolean;
  /** The output of `--format text`, which follows the annotations in a job's log. */
  readonly text: () => string;
  readonly onNotice: (notice: string) => void;
}

function appendJobSummary(report: Report, options: CiOptions, onNotice: CiRequest['onNotice']): void {
  const path = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (path) appendFileSync(path, renderJobSummary(report, options));
  } catch (error) {
    onNotice(`cannot write the job summary to GITHUB_STEP_SUMMARY: ${describeCause(error)}`);
  }
}

/** Returns what to print. `github` also writes the job summary and `report.sarif`, so that a job scans only once. */
export async function ciOutput(format: CiFormat, report: Report, request: CiRequest): Promise<string> {
  const { repository } = await openTarget(request.target);
  const prefix = new ScanMasker().maskName(repository?.prefix ?? '');
  const options = { prefix, head: repository?.head, verbose: request.verbose };
  if (format === 'sarif') return renderSarif(report, options);
  if (format === 'gitlab') return renderGitlab(report, options);
  const path = join(request.out, 'report.sarif');
  checkReplaceable(path);
  writeAtomically({ path, content: renderSarif(report, options) });
  appendJobSummary(report, options, request.onNotice);
  return renderAnnotations(report, options) + request.text();
}
