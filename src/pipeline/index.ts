/**
 * One scan, from a target to a report. Each step has a file in this folder. The pipeline writes no report: each command
 * does that in its own form.
 */
import type { Masker } from '../domain/masked.js';
import type { Report } from '../domain/report.js';
import type { Reviewer } from '../lens/reviewer.js';
import type { Target } from '../system/git/target.js';
import { addAuthors } from './add-authors.js';
import { checkFiles } from './check-files.js';
import { compareWithPrior } from './compare-with-prior.js';
import { decideVerdict } from './decide-verdict.js';
import { findSecretsInScope } from './find-secrets.js';
import { openInputs, type ScanOptions } from './inputs.js';
import { reviewSecrets } from './review.js';
import { applySuppressions } from './suppressions.js';

export { DEFAULT_OUT, type ScanOptions } from './inputs.js';

export interface PipelineResult {
  readonly report: Report;
  readonly out: string;
  readonly masker: Masker;
  readonly reviewer: Reviewer;
}

/** A caller that has opened the target passes it, and so saves a git process. */
export async function runPipeline(options: ScanOptions, opened?: Target): Promise<PipelineResult> {
  // 1. Find the repository, and read its settings and waivers.
  const inputs = await openInputs(options, opened);
  // 2. Read each file or blob in scope, keep one candidate for each value, and mask it. No later step sees a value.
  const found = await findSecretsInScope(inputs.target, inputs.config.settings, inputs.options, inputs.isOutput);
  const search = await addAuthors(found, inputs.target);
  // 3. Set aside what a waiver or an allow comment covers.
  const suppressed = await applySuppressions(inputs, search);
  // 4. Have the lenses vote on the other secrets, and give each a status. Then check which files git tracks.
  const review = await reviewSecrets(inputs, search, suppressed);
  const fileChecks = await checkFiles(inputs, search, suppressed);
  // 5. Say what became of the secrets of an earlier scan round.
  const { findings, prior } = await compareWithPrior(inputs, search, suppressed, review);
  // 6. Compute BLOCK, WARN or PASS from what was recorded.
  const report = await decideVerdict(inputs, { search, suppressed, review, fileChecks, findings, prior });
  return { report, out: inputs.out, masker: search.masker, reviewer: review.reviewer };
}
