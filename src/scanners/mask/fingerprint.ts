/** Keyed fingerprints: they compare values between rounds, and are useless for guessing one without the key. */
import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeCause, errorCode } from '../../domain/errors.js';
import { temporaryName } from '../../system/atomic-write.js';
import { stateFolder } from '../../system/folders.js';

export interface Fingerprinter {
  readonly keyId: string;
  fingerprint(value: string): string;
  /** A 256-bit key for another purpose. It tells nothing of the user's key, and equals no fingerprint. */
  deriveKey(purpose: string): Buffer;
}

const newKey = (): string => randomBytes(32).toString('hex');

/** Linking fails if another run made the key first, so both end up with the same one. */
function storedKey(): string {
  const path = join(stateFolder(), 'key');
  if (!existsSync(path)) {
    mkdirSync(stateFolder(), { recursive: true, mode: 0o700 });
    const draft = temporaryName(path);
    try {
      writeFileSync(draft, `${newKey()}\n`, { mode: 0o600 });
      linkSync(draft, path);
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    } finally {
      rmSync(draft, { force: true });
    }
  }
  const key = readFileSync(path, 'utf8').trim();
  if (key === '') throw new Error('the key file is empty');
  return key;
}

function loadKey(notify: (notice: string) => void): string {
  try {
    return process.env.SECRETSCAN_KEY || storedKey();
  } catch (error) {
    notify(
      `cannot keep a key in ${stateFolder()} (${describeCause(error)}); set SECRETSCAN_KEY to compare rounds exactly`,
    );
    return newKey();
  }
}

export function createFingerprinter(notify: (notice: string) => void): Fingerprinter {
  const key = loadKey(notify);
  const digest = (text: string): string => createHmac('sha256', key).update(text).digest('hex');
  return {
    keyId: digest('key id').slice(0, 16),
    fingerprint: (value) => digest(`value\0${value}`).slice(0, 32),
    deriveKey: (purpose) => Buffer.from(digest(`key\0${purpose}`), 'hex'),
  };
}
