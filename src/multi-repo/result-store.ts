/** Keeps each repository's latest result in the out folder, as soon as it arrives. A killed audit resumes from these. */
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AUDIT_SCHEMA_VERSION } from '../domain/audit.js';
import { describeCause, SecretscanError } from '../domain/errors.js';
import { writeAtomically } from '../system/atomic-write.js';
import { parseJson } from '../system/text.js';
import { digestOf } from './digest.js';
import type { RepositoryResult } from './job/job.js';

export class ResultStore {
  readonly #folder: string;
  readonly #keyId: string;

  constructor(out: string, keyId: string) {
    this.#folder = join(out, 'audit-results');
    this.#keyId = keyId;
    try {
      mkdirSync(this.#folder, { recursive: true });
    } catch (error) {
      throw new SecretscanError('io', `cannot write to ${this.#folder}: ${describeCause(error)}`);
    }
  }

  /** One that is damaged, or was made with another key or format, is as good as none. */
  read(name: string): RepositoryResult | undefined {
    const path = this.#pathOf(name);
    const stored = (existsSync(path) ? parseJson(readFileSync(path, 'utf8')) : undefined) as
      | { readonly schemaVersion?: number; readonly result?: RepositoryResult }
      | undefined;
    const isUsable = stored?.schemaVersion === AUDIT_SCHEMA_VERSION && stored.result?.keyId === this.#keyId;
    return isUsable ? stored.result : undefined;
  }

  write(result: RepositoryResult): void {
    const content = JSON.stringify({ schemaVersion: AUDIT_SCHEMA_VERSION, result });
    writeAtomically({ path: this.#pathOf(result.repository.name), content });
  }

  #pathOf(name: string): string {
    return join(this.#folder, `${digestOf(name)}.json`);
  }
}
