/** Tells what a killed run left behind from what another run is still using. */
import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { errorCode } from '../domain/errors.js';

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;
export const REMOVAL = { recursive: true, force: true, maxRetries: 3 };

const hostTag = (): string => hostname().replace(/\W/g, '');

/** For a temporary name: the process id and the host name tell whether its owner is still running. */
export const ownerTag = (): string => `${process.pid}-${hostTag()}`;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** `pattern` has the groups `pid` and `host`. A name with no host is taken to be from this one. */
export function removeLeftovers(folder: string, pattern: RegExp): void {
  for (const name of readdirSync(folder)) {
    const { pid, host = hostTag() } = pattern.exec(name)?.groups ?? {};
    if (pid === undefined) continue;
    try {
      const { uid, mtimeMs } = lstatSync(join(folder, name));
      const isAbandoned = (host === hostTag() && !isRunning(Number(pid))) || Date.now() - mtimeMs > ABANDONED_AFTER_MS;
      if (isAbandoned && uid === (process.getuid?.() ?? uid)) rmSync(join(folder, name), REMOVAL);
    } catch {
      // Another run is removing it.
    }
  }
}
