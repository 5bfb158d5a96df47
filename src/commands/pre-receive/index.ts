/** `pre-receive`: the scan that a git server runs on each push. The pusher reads all that it prints. */
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeCause, SecretscanError } from '../../domain/errors.js';
import { plainLine } from '../../report/escape.js';
import { ScanMasker } from '../../scanners/mask/scan-masker.js';
import { parseReceiveInput } from '../../scanners/sources/scope/incoming.js';
import { TaskProcess, TimeLimitError } from '../../system/task-process.js';
import type { PushScan, PushTask } from './scan-push.js';

export interface PreReceiveOptions extends Partial<Omit<PushTask, 'objects'>> {
  /** Seconds. */
  readonly timeLimit: number;
  readonly onTimeout: 'refuse' | 'allow';
}

const LOG_FILE = 'secretscan-pre-receive.log';

/** For the server's administrator. It may name the server's paths, which the pusher must not learn. */
function log(message: string): void {
  const line = `${new Date().toISOString()} ${plainLine(new ScanMasker().text(message))}\n`;
  try {
    if (process.env.GIT_DIR) appendFileSync(join(process.env.GIT_DIR, LOG_FILE), line);
  } catch {
    // What happens to the push does not depend on the log.
  }
}

/** Resolves to nothing if the push goes through unscanned: it only deletes refs, or ran out of time and may. */
export async function preReceive(
  input: string,
  { timeLimit, onTimeout, strict = false, settings, scanners }: PreReceiveOptions,
  onNotice: (notice: string) => void,
): Promise<PushScan | undefined> {
  const objects = parseReceiveInput(input);
  if (objects.length === 0) return undefined;
  const scanner = new TaskProcess<PushTask, PushScan>('receive-worker');
  try {
    return await scanner.run({ objects, strict, settings, scanners }, timeLimit);
  } catch (error) {
    const isLate = error instanceof TimeLimitError;
    const isAllowed = isLate && onTimeout === 'allow';
    log(`${isAllowed ? 'allowed' : 'refused'} ${objects.map((id) => id.slice(0, 12))}: ${describeCause(error)}`);
    if (isAllowed) {
      onNotice(`${error.message}, so this push was not checked for secrets`);
      return undefined;
    }
    if (isLate)
      throw new SecretscanError('limit', `${error.message}, so the push is refused. Push fewer commits at a time`);
    throw new SecretscanError(
      'io',
      `the server could not check this push, so it is refused. Its administrator finds the cause in the repository's ${LOG_FILE}`,
    );
  } finally {
    scanner.close();
  }
}
