import { readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import type { Spec } from '../domain/spec.js';
import { packageFile } from '../system/package.js';

/** The bundled spec spells out every key and a test validates it, so a git hook need not load the validator. */
export async function loadSpec(path: string | undefined): Promise<Spec> {
  if (path !== undefined) return (await import('./spec-schema.js')).readSpec(path);
  return parse(readFileSync(packageFile('specs/default.toml'), 'utf8')) as unknown as Spec;
}
