/** Runs the outside scanners over a copy of the scope, and places their results in its sources. */

import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../../domain/errors.js';
import { type Fact, fact } from '../../domain/facts.js';
import { MAX_CONFIG_BYTES } from '../../domain/limits.js';
import { type Masked, masked, word } from '../../domain/masked.js';
import type { ScannerRun } from '../../domain/scanner-run.js';
import { findRevision, readRepositoryFile } from '../../system/git/repository-files.js';
import type { Target } from '../../system/git/target.js';
import { withPrivateFolder } from '../../system/private-folder.js';
import type { RuleSelection } from '../engine/detector.js';
import { decodeBytes, type OutsideHit, type Placement } from '../engine/hit.js';
import { commitAt, isInHead, type Place, pathAt } from '../sources/place.js';
import { SourceReader } from '../sources/read/source-reader.js';
import { orderByFile, pathOf, type Source } from '../sources/scope/listing.js';
import { shapeOf } from '../text/shape.js';
import type { Program } from './choose.js';
import { CopiedText } from './copied-text.js';
import { type Entry, withoutIgnored } from './gitleaks-settings.js';
import { readDeadline } from './launch.js';
import { Locator } from './locate.js';
import { type OutsideHits, sourceKey } from './outside-hit.js';
import { type Passage, passageAtLine, traceBack } from './passages.js';
import { ruleInfoOf } from './rule-info.js';
import { ScopeCopy } from './scope-copy.js';
import type { Sighting } from './tool.js';
import { ToolRun } from './tool-run.js';

export interface OutsideRequest {
  readonly verify?: boolean;
  readonly strict: boolean;
  readonly settingsFrom?: string;
  readonly rules: RuleSelection;
  readonly target: Target;
  readonly sources: readonly Source[];
  readonly isHistory: boolean;
  readonly programs: readonly Program[];
  readonly onNotice: (notice: string) => void;
}

export interface OutsideResult {
  readonly hits: OutsideHits;
  /** The other parts of credentials, which are no findings but must not be shown. */
  readonly parts: readonly { readonly value: string; readonly facts: readonly Fact[] }[];
  readonly runs: readonly Omit<ScannerRun, 'hits'>[];
  readonly gaps: readonly Masked[];
}

interface Result {
  readonly run: ToolRun;
  /** Its line is the source's, not the copy's. */
  readonly sighting: Sighting;
  readonly place: Place;
  readonly placed: readonly { readonly passage: Passage; readonly placement: Placement }[];
}

/** A history can be far larger than the temporary folder, so it is copied and scanned in parts of about this size. */
const COPY_BYTES = 256 * 1024 * 1024;
const READ_TOGETHER = 32;
const PATIENCE_MS = 15_000;

function placeAll(scopeCopy: ScopeCopy, run: ToolRun, sightings: readonly Sighting[]): Result[] {
  // Tools report in the order that their threads finish, and repeat a value that a line holds twice.
  const distinct = new Map(sightings.map((sighting) => [JSON.stringify([sighting.file, sighting]), sighting]));
  let open: { file: string; locator: Locator } | undefined;
  return [...distinct.keys()].sort().map((key) => {
    const sighting = distinct.get(key) as Sighting;
    const { file } = sighting;
    if (open?.file !== file)
      open = { file, locator: new Locator(new CopiedText(readFileSync(join(scopeCopy.folder, file)))) };
    const passages = scopeCopy.copies.get(file) as Passage[];
    const placed = open.locator.locate(sighting).flatMap((placement) => traceBack(passages, placement) ?? []);
    const { place, lineShift } = passageAtLine(passages, sighting.line);
    return { run, sighting: { ...sighting, line: sighting.line + lineShift }, place, placed };
  });
}

async function scanCopies(request: OutsideRequest, runs: readonly ToolRun[], results: Result[][]): Promise<void> {
  const { target, isHistory } = request;
  const reader = new SourceReader(target);
  /** Resolves to those of HEAD's versions that the tools saw only in part. */
  const scanInParts = async (folder: string, sources: readonly Source[], contextLines?: number): Promise<Source[]> => {
    const partialHeads: Source[][] = [];
    for (let next = 0; next < sources.length && runs.some(({ failure }) => !failure); ) {
      const scopeCopy = new ScopeCopy(join(folder, 'copy'), target.repository?.prefix ?? '', contextLines);
      mkdirSync(scopeCopy.folder);
      for (; next < sources.length && scopeCopy.bytes < COPY_BYTES; next += READ_TOGETHER) {
        await scopeCopy.add(sources.slice(next, next + READ_TOGETHER), reader);
      }
      const reports = await Promise.all(runs.map(async (run) => [run, await run.scan(scopeCopy)] as const));
      for (const [run, sightings] of reports) results.push(placeAll(scopeCopy, run, sightings));
      partialHeads.push([...scopeCopy.partialHeads]);
      rmSync(scopeCopy.folder, { recursive: true });
    }
    return partialHeads.flat();
  };
  await withPrivateFolder(async (folder) => {
    for (const run of runs) await run.prepare(folder);
    const sources = orderByFile(request.sources).map((index) => request.sources[index] as Source);
    const contextLines = isHistory ? Math.max(...runs.map((run) => run.contextLines)) : undefined;
    const partialHeads = await scanInParts(folder.path, sources, contextLines);
    // The tools have now seen every line. Where a file held something, they must also say whether HEAD still does.
    const paths = new Set(results.flat().map(({ place }) => pathAt(place)));
    const heads = partialHeads.filter((source) => paths.has(pathOf(source)));
    await scanInParts(folder.path, heads);
    await Promise.all(runs.map((run) => run.askVersion()));
  }).finally(() => reader.close());
}

/** A result in HEAD may come from its new lines and again from its whole copy, which showed the tool more. */
function withoutRepeats(results: readonly Result[]): Result[] {
  const identity = ({ run, place, sighting: { line, rule, value, sha1 } }: Result, index: number): string | number =>
    isInHead(place) ? JSON.stringify([run.name, pathAt(place), line, rule, value, sha1]) : index;
  return [...new Map(results.map((result, index) => [identity(result, index), result])).values()];
}

function applyIgnoreFile(run: ToolRun, all: readonly Result[], prefix: string): Result[] {
  const results = all.filter((result) => result.run === run);
  if (!run.ignoreFile) return results;
  const entryOf = ({ place, sighting }: Result): Entry => ({
    ...sighting,
    path: prefix + pathAt(place),
    commit: commitAt(place),
  });
  const kept = withoutIgnored(results, entryOf, run.ignoreFile.text);
  run.notes.push(masked`Used ${run.ignoreFile.name}, which dropped ${results.length - kept.length} of its results.`);
  return kept;
}

function hitsBySource(results: readonly Result[], { disabled }: RuleSelection): OutsideHits {
  const hits = new Map<string, OutsideHit[]>();
  for (const { run, sighting, placed } of results) {
    const { generic, verified } = sighting;
    for (const { passage, placement } of placed) {
      const rule = ruleInfoOf(run.name, sighting, placement.value ?? decodeBytes(placement.trace.text));
      if (disabled.includes(rule.id) && !verified) continue;
      const list = hits.get(sourceKey(passage.source)) ?? [];
      list.push({ ...placement, scanner: run.name, rule, generic, verified });
      hits.set(sourceKey(passage.source), list);
    }
  }
  return hits;
}

export async function runOutsideScanners(request: OutsideRequest): Promise<OutsideResult> {
  const { target, verify = false, strict, rules } = request;
  const revision = await findRevision(target, request.settingsFrom);
  const readSettings = async (file: string): Promise<string | undefined> =>
    (await readRepositoryFile(target, revision, { file, what: 'the settings', maxBytes: MAX_CONFIG_BYTES }))?.text;
  const options = { verify, strict, readSettings, secondsFor: readDeadline() };
  const runs = request.programs.map((program) => new ToolRun(program, options));
  const batches: Result[][] = [];
  const reminder = setTimeout(() => {
    const names = runs.filter(({ isScanning }) => isScanning).map(({ name }) => name);
    if (names.length > 0) request.onNotice(`waiting for ${names.join(' and ')}; --scanners chooses which scanners run`);
  }, PATIENCE_MS);
  try {
    await scanCopies(request, runs, batches);
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const cause = errorCode(error) === 'ENOSPC' ? masked`is full` : masked`cannot be used`;
    for (const run of runs) run.failure ??= masked`the temporary folder ${cause} (TMPDIR names another)`;
  } finally {
    clearTimeout(reminder);
  }
  const results = withoutRepeats(batches.flat());
  const kept = runs.flatMap((run) => applyIgnoreFile(run, results, target.repository?.prefix ?? ''));
  return {
    hits: hitsBySource(kept, rules),
    // A part may be a user's or a host's name, which need not be hidden where it is also a folder's.
    parts: [...new Set(results.flatMap(({ sighting }) => sighting.parts))].map((value) => ({
      value,
      facts: shapeOf(value) === 'random' ? [] : [fact('low-entropy')],
    })),
    runs: runs.map((run) => run.summary()),
    gaps: runs.flatMap(({ name, failure }) => (failure ? [masked`${word(name)} failed: ${failure}.`] : [])),
  };
}
