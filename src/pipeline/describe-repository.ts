/** Which repository a report is about, and where its forge shows it. */
import { basename } from 'node:path';
import type { Masker } from '../domain/masked.js';
import type { Report } from '../domain/report.js';
import { HIDDEN } from '../domain/spans.js';
import type { Target } from '../system/git/target.js';

export async function describeRepository(
  target: Target,
  { findings, scope }: Pick<Report, 'findings' | 'scope'>,
  masker: Masker,
): Promise<Report['repository']> {
  if (!target.repository || target.stream) return undefined;
  const { workTree, gitFolder, head } = target.repository;
  const described = { name: masker.maskName(basename(workTree ?? gitFolder.replace(/\/?\.git$/, ''))), head };
  // Asking for the remote takes a git process. No forge has what is staged or being pushed, so no hook waits for one.
  if (findings.length === 0 || scope.kind === 'staged' || scope.kind === 'push') return described;
  const page = await (await import('../system/git/remote.js')).findWebPage(target);
  const web = page && { ...page, url: masker.maskName(page.url) };
  return web && !web.url.includes(HIDDEN) ? { ...described, web } : described;
}
