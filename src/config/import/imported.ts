/** What another tool's file says, in our terms. */
import { faultOfSyntax } from '../../scanners/engine/patterns.js';
import { type AllowlistEntry, MAX_PATTERN_LENGTH, type RuleEntry } from '../settings-schema.js';

/** A finding that the other tool was told to pass over. It becomes a waiver once its value has been found. */
export interface IgnoredFinding {
  /** Names the entry for a person, as in `.gitleaksignore line 3`. */
  readonly origin: string;
  /** From the top of the repository. Without it, all that `commit` adds is meant. */
  readonly path?: string;
  readonly line?: number;
  readonly commit?: string;
  readonly gitleaksRule?: string;
  /** The SHA-1 of the value, or of some text that overlaps it. */
  readonly hash?: string;
}

/** It is filled in as the files are read. */
export class Imported {
  readonly rules: RuleEntry[] = [];
  readonly allowlists: AllowlistEntry[] = [];
  readonly disabledRules: string[] = [];
  readonly forbiddenPaths: string[] = [];
  readonly ignored: IgnoredFinding[] = [];
  /** Every file that was read, from the top of the repository. */
  readonly files: string[] = [];
  /** A sentence for each thing that is not carried over. None quotes a pattern, which may be the very secret. */
  readonly left: string[] = [];

  /** Those of the patterns that settings can hold. `where` names their place for a person. */
  usable(patterns: readonly string[], where: string): string[] {
    return patterns.filter((pattern, index) => {
      const isTooLong = pattern.length > MAX_PATTERN_LENGTH;
      const fault = isTooLong
        ? `it is over ${MAX_PATTERN_LENGTH} characters`
        : pattern
          ? faultOfSyntax(pattern)
          : 'it is empty';
      if (fault) this.left.push(`${where}${patterns.length > 1 ? `, pattern ${index + 1}` : ''}: ${fault}.`);
      return !fault;
    });
  }
}
