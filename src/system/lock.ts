import { rmSync, writeFileSync } from 'node:fs';
import { describeCause, errorCode, SecretscanError } from '../domain/errors.js';
import { onShutdown } from './shutdown.js';

const RETRY_MS = 25;
const PATIENCE_MS = 5000;

/**
 * Runs `update` while no other process does so for the same file. It must be synchronous: no signal handler can then
 * end the process with the lock held.
 */
export function withLock<T>(path: string, update: () => T): Promise<T> {
  // While a clean-up is registered, a signal waits for the running code.
  const withdraw = onShutdown(() => {});
  return updateLocked(path, update).finally(withdraw);
}

async function updateLocked<T>(path: string, update: () => T): Promise<T> {
  const lock = `${path}.lock`;
  for (let waited = 0; ; waited += RETRY_MS) {
    try {
      writeFileSync(lock, '', { flag: 'wx' });
      break;
    } catch (error) {
      if (errorCode(error) !== 'EEXIST')
        throw new SecretscanError('io', `cannot write ${path}: ${describeCause(error)}`);
      if (waited >= PATIENCE_MS) {
        throw new SecretscanError(
          'io',
          `cannot write ${path}: another run holds ${lock}; if none is running, delete that`,
        );
      }
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  try {
    return update();
  } finally {
    rmSync(lock, { force: true });
  }
}
