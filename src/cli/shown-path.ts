import { isAbsolute, relative } from 'node:path';
import { ScanMasker } from '../scanners/mask/scan-masker.js';

/** A path for a person to open: from the working directory where that is shorter, and with no secret in it. */
export function shownPath(path: string): string {
  const near = isAbsolute(path) ? relative('.', path) : path;
  return new ScanMasker().maskName(near.length < path.length ? near : path);
}
