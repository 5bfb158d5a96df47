/**
 * Remembers which of a history's sources gave no occurrence, so that a later scan need not read them. Those that gave
 * one are read again: waivers and masking need the values, and no value may be stored.
 */
import { createHash } from 'node:crypto';
import type { RuleSelection } from '../engine/detector.js';
import { pathAt } from '../sources/place.js';
import { isBetweenVersions, pathOf, type Source } from '../sources/scope/listing.js';
import type { SourceResult } from './source-collector.js';

interface Keys {
  /** Stands for the content at its paths, under these rules. */
  readonly alone: string;
  /** Stands for it after these very versions of the file. A source that only repeats them is empty only then. */
  readonly inSequence: string | undefined;
}

const KEY_LENGTH = 20;

const digestOf = (text: string): string => createHash('sha256').update(text).digest('base64url').slice(0, KEY_LENGTH);

export class SourceMemory {
  readonly #build: string;
  readonly #earlier: ReadonlySet<string>;
  readonly #keys = new Map<Source, Keys>();
  /** What the next scan is to be given as `earlier`. */
  readonly keys: string[] = [];

  /** `build` changes whenever the builtin rules may have. */
  constructor(build: string, earlier: Iterable<string>) {
    this.#build = build;
    this.#earlier = new Set(earlier);
  }

  /** Those that must be read, in the same order. */
  toRead(sources: readonly Source[], rules: RuleSelection): Source[] {
    const start = digestOf(JSON.stringify([this.#build, rules]));
    const sequences = new Map<string, string>();
    return sources.filter((source) => {
      if (!('oid' in source)) return true;
      const alone = digestOf([start, source.oid, ...source.places.map(pathAt)].join('\0'));
      const sequence = digestOf(`${sequences.get(pathOf(source))}\0${alone}`);
      sequences.set(pathOf(source), sequence);
      const inSequence = isBetweenVersions(source) ? sequence : undefined;
      const known = [alone, inSequence].find((key) => key !== undefined && this.#earlier.has(key));
      if (known) this.keys.push(known);
      else this.#keys.set(source, { alone, inSequence });
      return !known;
    });
  }

  note(source: Source, { outcome, occurrences, repeats, members }: SourceResult): void {
    const isReadInFull = (outcome === 'read' || outcome === 'binary') && !members?.skipped.length;
    if (occurrences.length > 0 || !isReadInFull) return;
    const key = this.#keys.get(source)?.[repeats === 0 ? 'alone' : 'inSequence'];
    if (key) this.keys.push(key);
  }
}
