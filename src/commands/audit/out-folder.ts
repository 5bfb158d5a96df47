/** The out folder of `audit` and `merge`: the previous audit that it holds, and the reports that replace it. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { bundledSpec } from '../../config/spec.js';
import type { Audit } from '../../domain/audit.js';
import { describePanel } from '../../lens/describe-panel.js';
import { compareAudits } from '../../multi-repo/compare.js';
import { AUDIT_FILE, readAudit } from '../../report/audit/read.js';
import { renderAuditSummary } from '../../report/audit/summary.js';
import { renderAuditHtml } from '../../report/html/audit.js';
import { checkReplaceable } from '../../report/own-files.js';
import { renderState } from '../../report/state/render.js';
import { ScanMasker } from '../../scanners/mask/scan-masker.js';
import { removeOldDrafts, writeAtomically } from '../../system/atomic-write.js';
import { prepareOutFolder } from '../../system/folders.js';

export interface AuditFolder {
  /** Its real path. */
  readonly path: string;
  /** Compares the audit with the previous one, writes the reports, and returns what `audit.json` then holds. */
  write(audit: Audit): Audit;
}

const SUMMARY_FILE = 'summary.md';
const PAGE_FILE = 'report.html';

/** Whatever would stop the reports from being written is refused here, before any work. */
export function openAuditFolder(out: string, onNotice: (notice: string) => void): AuditFolder {
  const names = [SUMMARY_FILE, PAGE_FILE, AUDIT_FILE];
  checkReplaceable(...names.map((name) => join(out, name)));
  const previous = existsSync(join(out, AUDIT_FILE)) ? readAudit(join(out, AUDIT_FILE)) : undefined;
  const path = prepareOutFolder(out);
  removeOldDrafts(path, names);
  const write = (fresh: Audit): Audit => {
    const isComparable = previous?.keyId === fresh.keyId;
    if (previous && !isComparable) onNotice('the previous audit used another key, so nothing is marked new or fixed');
    const audit = isComparable ? compareAudits(fresh, previous) : fresh;
    writeAtomically(
      { path: join(out, SUMMARY_FILE), content: renderAuditSummary(audit) },
      {
        path: join(out, PAGE_FILE),
        content: renderAuditHtml(audit, describePanel(bundledSpec().lenses, new ScanMasker())),
      },
      { path: join(out, AUDIT_FILE), content: renderState(audit) },
    );
    return audit;
  };
  return { path, write };
}
