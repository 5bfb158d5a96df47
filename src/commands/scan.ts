import { join, relative } from 'node:path';
import type { Report } from '../domain/report.js';
import { DEFAULT_OUT, runPipeline, type ScanOptions } from '../pipeline/index.js';
import { renderHtml } from '../report/html/index.js';
import { renderMarkdown } from '../report/markdown/index.js';
import { checkReplaceable } from '../report/own-files.js';
import { STATE_FILE } from '../report/state/header.js';
import { renderState } from '../report/state/render.js';
import { writeAtomically } from '../system/atomic-write.js';
import type { Target } from '../system/git/target.js';

/** `scan`, for a caller that may have opened the target already. */
export async function scanAndWriteReports(options: ScanOptions, opened?: Target): Promise<Report> {
  checkReplaceable(...[STATE_FILE, 'report.md', 'report.html'].map((name) => join(options.out ?? DEFAULT_OUT, name)));
  const { report, out, masker } = await runPipeline(options, opened);
  const otherOut = out === DEFAULT_OUT ? undefined : masker.maskName(relative('.', out) || '.');
  writeAtomically(
    { path: join(out, 'report.md'), content: renderMarkdown(report) },
    { path: join(out, 'report.html'), content: renderHtml(report, otherOut) },
    { path: join(out, STATE_FILE), content: renderState(report) },
  );
  return report;
}

/** Scans, writes `report.md`, `report.html` and `state.json` to the out folder, and returns what `state.json` holds. */
export function scan(options: ScanOptions = {}): Promise<Report> {
  return scanAndWriteReports(options);
}
