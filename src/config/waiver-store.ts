/** Changes the waiver file on the disk. */
import { existsSync } from 'node:fs';
import { SecretscanError } from '../domain/errors.js';
import type { Waiver } from '../domain/waiver.js';
import { writeAtomically } from '../system/atomic-write.js';
import { pathAtTop } from '../system/git/repository-files.js';
import type { Target } from '../system/git/target.js';
import { withLock } from '../system/lock.js';
import { readTextFile } from '../system/text.js';
import { WAIVERS } from './repository-config.js';
import { parseWaivers, renderWaivers } from './waiver-file.js';

export function waiverFileOf(target: Target): string {
  if (target.repository && !target.repository.workTree) {
    throw new SecretscanError('git', 'waive needs a work tree to keep the waiver file in, and this repository is bare');
  }
  return pathAtTop(target, WAIVERS.file);
}

/** Reads the file again under the lock, so that what another run wrote meanwhile is kept. */
export function updateWaivers(path: string, change: (waivers: readonly Waiver[]) => readonly Waiver[]): Promise<void> {
  return withLock(path, () => {
    const text = existsSync(path) ? readTextFile(path, WAIVERS.what, WAIVERS.maxBytes) : undefined;
    const content = renderWaivers(change(text === undefined ? [] : parseWaivers({ text, name: path })));
    if (Buffer.byteLength(content) > WAIVERS.maxBytes) {
      throw new SecretscanError(
        'limit',
        `${path} would pass the limit of ${WAIVERS.maxBytes} bytes; exclude generated data instead`,
      );
    }
    if (content !== text) writeAtomically({ path, content });
  });
}
