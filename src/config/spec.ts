import { readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import type { Spec } from '../domain/spec.js';
import { packageFile } from '../system/package.js';

/** The bundled spec spells out every key and a test validates it, so a git hook need not load the validator. */
export const bundledSpec = (): Spec =>
  parse(readFileSync(packageFile('specs/default.toml'), 'utf8')) as unknown as Spec;

export async function loadSpec(path: string | undefined): Promise<Spec> {
  return path === undefined ? bundledSpec() : (await import('./spec-schema.js')).readSpec(path);
}
