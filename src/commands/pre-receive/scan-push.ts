/** Scans a push that git holds in quarantine. It runs in a process of its own, so that the time limit can end it. */
import { copySettings } from '../../config/added-settings.js';
import { type ConfigOptions, loadRepositoryConfig } from '../../config/repository-config.js';
import { SecretscanError } from '../../domain/errors.js';
import type { Report } from '../../domain/report.js';
import { BUILTIN_SCANNER } from '../../domain/scanner-run.js';
import { runPipeline } from '../../pipeline/index.js';
import { incomingScope } from '../../scanners/sources/scope/incoming.js';
import { openTarget } from '../../system/git/target.js';

export interface PushTask {
  readonly objects: readonly string[];
  readonly strict: boolean;
  /** The server's settings file, which counts as well as the repository's own. */
  readonly settings: string | undefined;
  readonly scanners: readonly string[] | undefined;
}

export interface PushScan {
  readonly report: Report;
  /** The default branch's settings or waivers cannot be read, so none of them counted. */
  readonly hasBrokenConfig: boolean;
}

export async function scanPush({
  objects,
  strict,
  settings,
  scanners = [BUILTIN_SCANNER],
}: PushTask): Promise<PushScan> {
  const target = await openTarget('.');
  if (!target.repository) throw new SecretscanError('git', 'pre-receive must run in a git repository');
  const addedSettings = settings === undefined ? undefined : await copySettings(settings);
  const scope = await incomingScope(target, objects);
  const scanWith = async (config: ConfigOptions): Promise<Report> => {
    const options = { ...config, backend: 'offline', scanners, scope, out: target.folder } as const;
    return (await runPipeline(options, target)).report;
  };
  const untrusting = { addedSettings, strict: true };
  // Before the first push there is no default branch, and so nothing to trust.
  if (strict || !target.repository.head) return { report: await scanWith(untrusting), hasBrokenConfig: false };
  const trusting = { addedSettings, settingsFrom: 'HEAD' };
  try {
    return { report: await scanWith(trusting), hasBrokenConfig: false };
  } catch (error) {
    const isReadable = await loadRepositoryConfig(target, trusting).then(Boolean, () => false);
    if (isReadable) throw error;
    // To refuse every push would refuse the one that repairs the file too.
    return { report: await scanWith(untrusting), hasBrokenConfig: true };
  }
}
