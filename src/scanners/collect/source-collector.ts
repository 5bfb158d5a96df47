/** The search of one source, as its chunks arrive. */
import type { Detector } from '../engine/detector.js';
import type { OutsideHit } from '../engine/hit.js';
import type { HitGroup } from '../engine/overlaps.js';
import type { LastFile } from '../engine/versions/last-file.js';
import type { Version } from '../engine/versions/version.js';
import { HitMerger } from '../external/merge.js';
import type { Chunk, Chunker } from '../sources/read/chunker.js';
import { LineCursor } from '../sources/read/line-cursor.js';
import type { ReadOutcome } from '../sources/read/source-reader.js';
import { isBetweenVersions, pathOf, type Skip, type Source } from '../sources/scope/listing.js';
import { MatchLimit } from './match-limit.js';
import { type Occurrence, occurrencesOf, type SettingsJudge } from './occurrences.js';

export interface SourceResult {
  readonly outcome: ReadOutcome | 'binary';
  readonly bytes: number;
  readonly occurrences: readonly Occurrence[];
  /** History only: further occurrences, each the same as one in an earlier version of the file. */
  readonly repeats: number;
  /** Present if the source is a container. */
  readonly members?: MemberOutcomes;
}

export interface MemberOutcomes {
  readonly files: number;
  readonly binary: number;
  readonly stock: number;
  /** `isOwn`: it is the container's own content that went unread, and not a file that is merely stored in it. */
  readonly skipped: readonly (Pick<Skip, 'member' | 'reason'> & { readonly isOwn: boolean | undefined })[];
}

/** What the searches on one thread share. */
export interface CollectorTools {
  readonly detector: Detector;
  readonly judge: SettingsJudge | undefined;
  readonly lastFile: LastFile;
  readonly isHistory: boolean;
}

export class SourceCollector {
  readonly #source: Source;
  readonly #tools: CollectorTools;
  readonly #merger: HitMerger;
  readonly #limit: MatchLimit;
  readonly #mayRepeat: boolean;
  readonly #cursor = new LineCursor();
  readonly #occurrences: Occurrence[] = [];
  #repeats = 0;
  #chunks = 0;
  #isTooDeep = false;

  constructor(source: Source, outsideHits: readonly OutsideHit[], tools: CollectorTools) {
    this.#source = source;
    this.#tools = tools;
    this.#merger = new HitMerger(outsideHits);
    this.#limit = new MatchLimit(source.places);
    this.#mayRepeat = tools.isHistory && outsideHits.length === 0;
  }

  /** `text` is the chunk as Latin-1. Returns true, to be sent the next. */
  add(chunk: Chunk, text: string, mayLead?: (occurrence: Occurrence) => boolean): boolean {
    const { detector, judge, lastFile } = this.#tools;
    const path = pathOf(this.#source);
    const version = this.#source.kind === 'blob' ? lastFile.advance(path, this.#chunks++, text) : undefined;
    const onTooDeep = (): void => {
      this.#isTooDeep = true;
    };
    const hits = detector.match(chunk.bytes, path, text, { focus: version, onTooDeep });
    if (hits.length === 0 && chunk.isLast && this.#merger.isDone) return true;
    const merged = this.#merger.merge(hits, chunk, text);
    const wanted = merged.groups.filter((group) => this.#isWanted(group, chunk, version) && this.#limit.admits(group));
    if (wanted.length > 0 || !chunk.isLast) {
      const cursor = this.#cursor;
      cursor.enter(text, chunk.ownStart);
      const content = { text, isSourceStart: chunk.ownStart === 0, mayLead };
      const occurrences = occurrencesOf(merged, new Set(wanted), content, this.#source.places, cursor, judge);
      for (const occurrence of occurrences) {
        this.#occurrences.push(occurrence);
        this.#limit.count(occurrence);
      }
      if (!chunk.isLast) cursor.advanceTo(chunk.ownEnd);
      // The cursor lives until the whole batch is read, and must not keep the text that long.
      cursor.enter('', 0);
    }
    return true;
  }

  finish(read: ReadOutcome, { isBinary, byteCount }: Chunker): SourceResult {
    const outcome = this.#outcome(read, isBinary);
    const bytes = outcome === 'binary' ? 0 : byteCount;
    return { outcome, bytes, occurrences: this.#occurrences, repeats: this.#repeats };
  }

  #isWanted({ hit }: HitGroup, { ownStart, ownEnd }: Chunk, version: Version | undefined): boolean {
    if (hit.start < ownStart || hit.start >= ownEnd) return false;
    const isRepeat = this.#mayRepeat && version?.repeats(hit) && isBetweenVersions(this.#source);
    if (isRepeat) this.#repeats++;
    return !isRepeat;
  }

  #outcome(read: ReadOutcome, isBinary: boolean): SourceResult['outcome'] {
    if (this.#limit.isExceeded) return 'too-many-matches';
    // The file was changed or deleted after the tools read it.
    if (!this.#merger.isDone) return 'unreadable';
    if (isBinary) return 'binary';
    return this.#isTooDeep && read === 'read' ? 'too-deep' : read;
  }
}
