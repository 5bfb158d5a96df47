/** A temporary folder for copies of secrets. Only its owner can enter it, and it does not outlive the process. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ownerTag, REMOVAL, removeLeftovers } from './leftovers.js';
import { onShutdown } from './shutdown.js';
import { Watchdog } from './watchdog.js';

export interface PrivateFolder {
  readonly path: string;
  /** For the programs that work in it. */
  readonly watchdog: Watchdog;
}

const NAME = /^secretscan-copy-(?<pid>\d+)-(?<host>\w*)-\w{6}$/;

export async function withPrivateFolder<T>(use: (folder: PrivateFolder) => Promise<T>): Promise<T> {
  const parent = realpathSync.native(tmpdir());
  // A run that is killed along with its watchdog, as by a power cut, leaves its folder.
  removeLeftovers(parent, NAME);
  const path = mkdtempSync(join(parent, `secretscan-copy-${ownerTag()}-`));
  const watchdog = new Watchdog(path);
  const remove = (): void => {
    rmSync(path, REMOVAL);
    watchdog.dismiss();
  };
  const withdraw = onShutdown(remove);
  try {
    return await use({ path, watchdog });
  } finally {
    const released = withdraw();
    remove();
    await released;
  }
}
