/** Scans the whole history in a mirror. It runs in a process of its own, and only what is masked leaves that. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadRepositoryConfig } from '../../config/repository-config.js';
import { SecretscanError } from '../../domain/errors.js';
import { isOpen, type Report } from '../../domain/report.js';
import { BUILTIN_SCANNER } from '../../domain/scanner-run.js';
import { dayOf, isExpired } from '../../domain/waiver.js';
import { runPipeline } from '../../pipeline/index.js';
import { SourceMemory } from '../../scanners/collect/source-memory.js';
import { writeAtomically } from '../../system/atomic-write.js';
import { openTarget, type Target } from '../../system/git/target.js';
import { toAuditFindings } from './audit-findings.js';
import { readCodeowners } from './codeowners.js';
import type { Job, RepositoryResult } from './job.js';

export interface ScanTask {
  readonly job: Job;
  readonly mirror: string;
  readonly build: string;
  readonly stamp: string;
}

const MEMORY_FILE = 'secretscan-memory';
/** A token or a signed link can expire while no commit changes. */
const OPEN_FINDINGS_HOLD_MS = 7 * 24 * 60 * 60 * 1000;

function openMemory({ job, mirror, build }: ScanTask): SourceMemory | undefined {
  // What an outside scanner finds depends on its version and settings, which are not ours to know.
  if (job.options.scanners?.some((name) => name !== BUILTIN_SCANNER)) return undefined;
  const path = join(mirror, MEMORY_FILE);
  return new SourceMemory(build, job.isRepeat && existsSync(path) ? readFileSync(path, 'latin1').split('\n') : []);
}

async function lastDayOf({ findings, suppressions }: Report, target: Target, job: Job): Promise<string | undefined> {
  const isWaiving = suppressions.waivedSecrets + suppressions.waivedFiles > 0;
  const waivers = isWaiving ? (await loadRepositoryConfig(target, job.options)).waivers : [];
  const days = waivers.flatMap((waiver) => (isExpired(waiver) ? [] : (waiver.expires ?? [])));
  if (findings.some(isOpen)) days.push(dayOf(new Date(Date.now() + OPEN_FINDINGS_HOLD_MS)));
  return days.sort()[0];
}

export async function scanMirror(task: ScanTask): Promise<RepositoryResult> {
  const { job, mirror, stamp } = task;
  const { name, web } = job.remote;
  const target = await openTarget(mirror);
  const memory = openMemory(task);
  const options = { ...job.options, target: mirror, out: mirror, scope: { kind: 'history' }, memory } as const;
  const { report, masker } = await runPipeline(options, target);
  if ((report.keyId ?? job.keyId) !== job.keyId)
    throw new SecretscanError('config', "it was scanned with another key than the audit's; set SECRETSCAN_KEY");
  if (memory) writeAtomically({ path: join(mirror, MEMORY_FILE), content: memory.keys.join('\n'), mode: 0o600 });

  const { verdict, complete, gaps, startedAt, coverage, checks, policies, suppressions } = report;
  const rejected = report.findings.filter(({ status }) => status === 'REJECTED').length;
  const ownersOf = rejected < report.findings.length ? await readCodeowners(target, web?.forge) : () => [];
  return {
    keyId: job.keyId,
    stamp,
    holdsUntil: await lastDayOf(report, target, job),
    repository: {
      name,
      verdict,
      complete,
      head: target.repository?.head ?? null,
      gaps,
      web: web && { url: masker.maskName(web.url), forge: web.forge },
      scannedAt: startedAt,
      coverage,
      checks,
      policies,
      suppressions,
      rejected,
    },
    findings: toAuditFindings(report.findings, name, (path) => ownersOf(path).map((it) => masker.maskName(it))),
  };
}
