/** `merge`: makes one audit of those of several shards. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Audit } from '../../domain/audit.js';
import { SecretscanError } from '../../domain/errors.js';
import { masked } from '../../domain/masked.js';
import { mergeShards } from '../../multi-repo/shards.js';
import { AUDIT_FILE, readAudit } from '../../report/audit/read.js';
import { ScanMasker } from '../../scanners/mask/scan-masker.js';
import { openAuditFolder } from './out-folder.js';

export interface MergeOptions {
  readonly out: string;
  readonly onNotice: (notice: string) => void;
}

/** Each of `folders` is a shard's out folder, or its `audit.json`. A shard that was killed has left none. */
export function merge(folders: readonly string[], { out, onNotice }: MergeOptions): Audit {
  const paths = folders.map((folder) => (folder.endsWith('.json') ? folder : join(folder, AUDIT_FILE)));
  const absent = paths.filter((path) => !existsSync(path));
  if (absent.length === paths.length) throw new SecretscanError('io', `there is nothing to merge: no ${absent[0]}`);
  const merged = mergeShards(
    paths.filter((path) => !absent.includes(path)).map((path) => ({ path, audit: readAudit(path) })),
    absent.map((path) => masked`There is no ${new ScanMasker().maskName(path)}.`),
  );
  return openAuditFolder(out, onNotice).write(merged);
}
