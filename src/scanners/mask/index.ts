/** The second step of a scan, and the only way across the masking boundary: raw values go in, and none comes out. */
import type { Masked, Masker } from '../../domain/masked.js';
import type { ScannerRun } from '../../domain/scanner-run.js';
import type { Coverage } from '../../domain/scope.js';
import { coverageGaps, isGap } from '../collect/coverage.js';
import type { RawScan } from '../collect/index.js';
import type { Skip, Source } from '../sources/scope/listing.js';
import { ScanMasker } from './scan-masker.js';
import type { FoundSecret } from './secrets.js';

export interface MaskedScan {
  readonly found: readonly FoundSecret[];
  /** What was in scope, for the checks. */
  readonly sources: readonly Source[];
  readonly allowlisted: number;
  readonly coverage: Coverage;
  readonly scanners: readonly ScannerRun[];
  /** Why the scan is incomplete. */
  readonly gaps: readonly Masked[];
  readonly keyId: string | undefined;
  /** Knows every value that was found. */
  readonly masker: Masker;
}

export async function maskCandidates(raw: RawScan, onNotice: (notice: string) => void): Promise<MaskedScan> {
  const { candidates, sources, scanners, allowlisted } = raw;
  const masker = new ScanMasker();
  for (const { value, facts } of raw.parts) masker.learn(value, facts);
  // A clean scan needs neither the key nor the time that loading the crypto module takes.
  const { found = [], keyId } =
    candidates.length > 0 ? (await import('./secrets.js')).toSecrets(candidates, masker, raw.isHistory, onNotice) : {};
  const maskSkip = ({ path, member, reason }: Skip): Coverage['skipped'][number] => ({
    path: masker.maskName(path),
    ...(member !== undefined && { member: masker.maskName(member) }),
    reason,
  });
  const coverage = { ...raw.coverage, skipped: raw.coverage.skipped.map(maskSkip) };
  return {
    found,
    keyId,
    sources,
    allowlisted,
    coverage,
    scanners,
    gaps: [...raw.gaps, ...coverageGaps(raw.coverage.skipped.filter(isGap).map(maskSkip), coverage.commits)],
    masker,
  };
}
