/** The first step of a scan: lists a scope, reads it, and gathers what the scanners match. Its result holds raw values. */

import { SecretscanError } from '../../domain/errors.js';
import { type Fact, settlingFact } from '../../domain/facts.js';
import { type Masked, masked } from '../../domain/masked.js';
import { BUILTIN_SCANNER, type ScannerOptions, type ScannerRun } from '../../domain/scanner-run.js';
import type { Scope } from '../../domain/scope.js';
import type { Target } from '../../system/git/target.js';
import { VERSION } from '../../system/package.js';
import { createDetector, type RuleSelection } from '../engine/detector.js';
import { chooseScanners } from '../external/choose.js';
import { sourceKey } from '../external/outside-hit.js';
import { isDoubted } from '../facts/generic.js';
import { pathAt } from '../sources/place.js';
import { joinImageLayouts } from '../sources/scope/image-layouts.js';
import { listScope } from '../sources/scope/index.js';
import { pathOf, type Source } from '../sources/scope/listing.js';
import { CoverageCounter, type RawCoverage } from './coverage.js';
import { type Candidate, Deduplicator } from './dedup.js';
import { collectInParallel } from './in-parallel.js';
import type { SourceMemory } from './source-memory.js';

export interface ScanRequest extends ScannerOptions {
  readonly target: Target;
  readonly scope: Scope;
  readonly rules: RuleSelection;
  readonly includeIgnored: boolean;
  /** Whether to look inside archives, documents and the like. Default: true. */
  readonly containers?: boolean;
  /** Disregard what the repository says about itself. */
  readonly strict: boolean;
  /** The revision whose settings for the outside scanners count. Default: those on the disk. */
  readonly settingsFrom?: string;
  /** By the repository's settings. */
  readonly isExcluded: (path: string) => boolean;
  /** A file on the disk that an earlier run wrote. */
  readonly isOutput?: ((path: string, isTracked: boolean) => boolean) | undefined;
  /** For a history, and the builtin scanner alone. `coverage` then counts only what was read. */
  readonly memory?: SourceMemory | undefined;
  readonly onNotice: (notice: string) => void;
  /** Is told how many files and messages there are, before the first is read. */
  readonly onListed?: (total: number) => void;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface RawScan {
  readonly candidates: readonly Candidate[];
  /** Allowlisted values, and the other parts of credentials that an outside scanner named. They are no candidates, but must be hidden. */
  readonly parts: readonly { readonly value: string; readonly facts: readonly Fact[] }[];
  /** How many values an allowlist accepted that would otherwise have been reviewed. */
  readonly allowlisted: number;
  readonly isHistory: boolean;
  readonly sources: readonly Source[];
  readonly coverage: RawCoverage;
  readonly scanners: readonly ScannerRun[];
  /** Why the scan is incomplete, besides what `coverage` lists as skipped. */
  readonly gaps: readonly Masked[];
}

const SHALLOW_GAP = masked`This is a shallow clone, so older history was not scanned. Fetch it with: git fetch --unshallow`;
const EXCLUDED_GAP = masked`The target was not read, since the settings exclude it. Scan it with --strict.`;
const ONLY_BUILTIN_READS = 'only the builtin scanner reads standard input and images in a registry';
const NOTHING_VERIFIES = '--verify has no effect, since TruffleHog is not among the scanners';

function withoutExcluded(sources: readonly Source[], { isExcluded, isOutput }: ScanRequest): Source[] {
  return sources.flatMap((source) => {
    if (source.kind === 'message') return [source];
    if (source.kind === 'file' && isOutput?.(pathOf(source), source.tracked)) return [];
    const places = source.places.filter((place) => !isExcluded(pathAt(place)));
    if (places.length === source.places.length) return [source];
    return places.length > 0 ? [{ ...source, places }] : [];
  });
}

/** Outside scanners are given files, and a stream is never written to one. */
function scannersFor({ scanners, target, onNotice }: ScanRequest): ReturnType<typeof chooseScanners> {
  const chosen = chooseScanners(scanners);
  if (!target.stream) return chosen;
  if (!chosen.builtin) throw new SecretscanError('usage', ONLY_BUILTIN_READS);
  if (scanners && chosen.programs.length > 0) onNotice(ONLY_BUILTIN_READS);
  return { builtin: true, programs: [] };
}

export async function collectCandidates(request: ScanRequest): Promise<RawScan> {
  const { target, scope, rules, containers = true } = request;
  const { builtin, programs } = scannersFor(request);
  if (request.verify && !programs.some(({ name }) => name === 'trufflehog')) request.onNotice(NOTHING_VERIFIES);
  // The table of anchors is built while git lists the scope.
  const [listing] = await Promise.all([
    listScope(target, scope, request.includeIgnored),
    createDetector({ disabled: [] }),
  ]);
  const sources = withoutExcluded(listing.sources, request);
  const isTargetExcluded = sources.length === 0 && listing.sources.some(({ isTarget }) => isTarget);
  const selection = { ...rules, containers };
  const unread = request.memory?.toRead(sources, selection) ?? sources;
  request.onListed?.(unread.length);
  const isHistory = scope.kind === 'history';
  const outside =
    programs.length > 0
      ? await (await import('../external/index.js')).runOutsideScanners({ ...request, sources, isHistory, programs })
      : undefined;

  const deduplicator = new Deduplicator(isHistory);
  const allowed = new Map<string, RawScan['parts'][number]>();
  const counter = new CoverageCounter();
  const startedAt = Date.now();
  const hits = new Map<string, number>();
  const credit = (name: string, count: number): unknown => hits.set(name, (hits.get(name) ?? 0) + count);
  let done = 0;
  const staysApart = (source: Source): boolean => outside?.hits.has(sourceKey(source)) === true;
  const toRead = containers && builtin && scope.kind === 'tree' ? joinImageLayouts(unread, staysApart) : unread;
  await collectInParallel(
    toRead,
    { git: target, rules, outside: outside?.hits, onlyOutside: !builtin, isHistory, containers },
    (source, result, index) => {
      counter.count(source, result, index);
      request.memory?.note(source, result);
      for (const { allowlisted, value, facts } of result.occurrences)
        if (allowlisted && !settlingFact(facts) && !isDoubted(facts)) allowed.set(value, { value, facts });
      deduplicator.add(
        result.occurrences.filter(({ allowlisted }) => !allowlisted),
        index,
      );
      credit(BUILTIN_SCANNER, result.repeats);
      for (const { scanners } of result.occurrences) for (const name of scanners) credit(name, 1);
      request.onProgress?.(++done, toRead.length);
    },
  );
  const ownRun = {
    name: BUILTIN_SCANNER,
    version: VERSION,
    status: 'ok',
    durationMs: Date.now() - startedAt,
    notes: [],
  } as const;
  const runs = [...(builtin ? [ownRun] : []), ...(outside?.runs ?? [])];

  const ignored = listing.ignored.filter((path) => !request.isOutput?.(path, false)).length;
  return {
    candidates: deduplicator.candidates(),
    parts: [...(outside?.parts ?? []), ...allowed.values()],
    allowlisted: allowed.size,
    isHistory,
    sources,
    coverage: counter.total(listing, { ignored, excluded: listing.sources.length - sources.length }),
    scanners: runs.map((run) => ({ ...run, hits: hits.get(run.name) ?? 0 })),
    gaps: [
      ...(isTargetExcluded ? [EXCLUDED_GAP] : []),
      ...(outside?.gaps ?? []),
      ...(isHistory && target.repository?.shallow ? [SHALLOW_GAP] : []),
    ],
  };
}
