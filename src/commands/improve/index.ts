import { join } from 'node:path';
import { masked } from '../../domain/masked.js';
import type { Report } from '../../domain/report.js';
import { DEFAULT_OUT, runPipeline, type ScanOptions } from '../../pipeline/index.js';
import { isGating } from '../../quantify/verdict.js';
import { renderImprovements } from '../../report/advice/improve.js';
import { checkReplaceable } from '../../report/own-files.js';
import { writeAtomically } from '../../system/atomic-write.js';
import { openTarget } from '../../system/git/target.js';
import { searchHistory } from './history.js';

/** Scans, and writes `improve.md` to the out folder. No word of a model's gets into a command. */
export async function improve(options: ScanOptions = {}): Promise<{ report: Report; markdown: string }> {
  checkReplaceable(join(options.out ?? DEFAULT_OUT, 'improve.md'));
  const target = await openTarget(options.target ?? '.');
  const { report, out, masker } = await runPipeline(options, target);
  const prefix = masker.maskName(target.repository?.prefix ?? '');
  const gating = new Set(report.findings.filter(isGating).map(({ id }) => id));
  const secrets = report.findings.filter(({ id, mergedInto }) => gating.has(mergedInto ?? id));
  const files = report.checks
    .filter(({ status }) => status === 'FAIL')
    .flatMap(({ paths }) => paths.map((path) => masked`${prefix}${path}`));
  const history =
    secrets.length + files.length > 0 ? await searchHistory(target, report, secrets, files, options) : undefined;
  const hasWorkTree = target.repository?.workTree !== undefined;
  const markdown = renderImprovements(report, { files: hasWorkTree ? files : [], history });
  writeAtomically({ path: join(out, 'improve.md'), content: markdown });
  return { report, markdown };
}
