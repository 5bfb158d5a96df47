/** Tells whether a repository's result can have changed. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { packageFile } from '../../system/package.js';
import { digestOf } from '../digest.js';
import type { Job } from './job.js';
import type { Refs } from './refs.js';

let build: string | undefined;

/** A digest of the code and data that scan. Rules change between two builds of one version too. */
export function buildId(): string {
  if (build) return build;
  const hash = createHash('sha256');
  for (const folder of ['dist', 'specs']) {
    const names = readdirSync(packageFile(folder)).filter((name) => /\.(?:js|json|toml|wasm|bin)$/.test(name));
    for (const name of names.sort()) hash.update(readFileSync(packageFile(`${folder}/${name}`)));
  }
  build = hash.digest('hex');
  return build;
}

export const stampOf = ({ remote, options, keyId }: Job, refs: Refs): string =>
  digestOf([buildId(), keyId, remote.name, remote.web, options, refs.head, refs.lines]);
