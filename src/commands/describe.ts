import { join } from 'node:path';
import { masked } from '../domain/masked.js';
import type { Report } from '../domain/report.js';
import { DEFAULT_OUT, runPipeline, type ScanOptions } from '../pipeline/index.js';
import { isGating } from '../quantify/verdict.js';
import { renderDescription } from '../report/advice/describe.js';
import { checkReplaceable } from '../report/own-files.js';
import { writeAtomically } from '../system/atomic-write.js';
import { consult } from './ask.js';

const QUESTION = masked`In two or three sentences for the reviewer of a pull request: what is exposed here, what could \
it reach, and what is most urgent?`;

/** Scans, and writes `describe.md` to the out folder. */
export async function describe(options: ScanOptions = {}): Promise<{ report: Report; markdown: string }> {
  checkReplaceable(join(options.out ?? DEFAULT_OUT, 'describe.md'));
  const result = await runPipeline(options);
  const gating = result.report.findings.filter(isGating);
  const { report, answer } =
    gating.length > 0 ? await consult(result, QUESTION, gating, options) : { ...result, answer: undefined };
  const markdown = renderDescription(report, answer?.text);
  writeAtomically({ path: join(result.out, 'describe.md'), content: markdown });
  return { report, markdown };
}
