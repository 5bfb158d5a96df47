/** What each outside scanner's adapter provides. */
import { type Masked, masked } from '../../domain/masked.js';

/** One result as a tool reports it. It holds raw values. */
export interface Sighting {
  /** Relative to the folder that the tool ran in. */
  readonly file: string;
  /** A hint: tools are off for decoded values, and give 0 for a rule that matches only a path. */
  readonly line: number;
  readonly rule: string;
  /** The rule knows no provider, and goes by a name or by entropy. */
  readonly generic: boolean;
  /** It may have been decoded or normalised. Empty if the tool gives only `sha1`. */
  readonly value: string;
  readonly sha1?: string;
  /** The other parts of a credential that has several. */
  readonly parts: readonly string[];
  readonly verified: boolean;
}

/** A report that is partly wrong still gives the results that can be read. */
export interface Reading {
  readonly sightings: readonly Sighting[];
  readonly failure: Masked | undefined;
  readonly version?: string | undefined;
}

export interface ToolSettings {
  /** Where the tool will start. */
  readonly folder: string;
  readonly verify: boolean;
  /** A copy of the repository's config for this tool. */
  readonly config: string | undefined;
}

export interface Tool {
  /** The release that the tests run. */
  readonly testedVersion: Masked;
  /** How many lines its default rules need on each side of a value, if fewer than the usual. */
  readonly contextLines?: number;
  /** For scanning the working folder. With these a tool exits 0 whatever it finds. */
  args(settings: ToolSettings): string[];
  read(stdout: string, stderr: string): Reading;
}

export const MALFORMED = masked`its report could not be read`;
export const LOGGED_ERROR = masked`it logged an error`;

export function passwordInUrl(value: string): string | undefined {
  return /^[a-z][\w+.:-]{0,30}:\/\/[^\s:/@]{0,200}:([^\s/@]+)@/i.exec(value)?.[1];
}
