/** What a repository says about itself. */
import type { Label } from './secret.js';

export const SETTINGS_FILE = '.secretscan.toml';
export const WAIVER_FILE = '.secretscan-waivers.toml';
/** What `init` imports, in the order in which it reads them. */
export const OTHER_TOOL_FILES = ['.gitleaks.toml', '.gitleaksignore', '.secrets.baseline'] as const;
export type OtherToolFile = (typeof OTHER_TOOL_FILES)[number];

/** Paths are from the top of the repository. A path must fit each list that is not empty. */
export interface PathChoice {
  /** Written as in `.gitignore`. */
  readonly paths?: readonly string[];
  /** RE2 syntax. */
  readonly pathPatterns?: readonly string[];
}

/** Plain data, so that it can be sent to a worker. */
export interface CustomRule extends PathChoice {
  readonly id: string;
  readonly title: string;
  readonly label: Label;
  /** RE2 syntax. */
  readonly pattern: string;
  /** The group that holds the value. With `first`, entropy and allowlists judge the first that is not empty. Default: `value`, or the whole match. */
  readonly group?: number | 'first';
  /** If there are any, the pattern runs only on text that holds one, in any case. */
  readonly keywords: readonly string[];
  /** A value's Shannon entropy, in bits for each character, must be above this. */
  readonly entropy?: number;
  /** It also matches what is no secret, so a value must look random to block. */
  readonly broad?: boolean;
}

/** It allows an occurrence that fits one item of each list that is not empty. Patterns are in RE2 syntax. */
export interface Allowlist extends PathChoice {
  /** Names of rules, as `namesRule` reads them, or `GENERIC_RULES`. */
  readonly rules: readonly string[];
  readonly valuePatterns: readonly string[];
  readonly matchPatterns: readonly string[];
  readonly linePatterns: readonly string[];
  /** Text that the value holds, in any case. */
  readonly words: readonly string[];
}

/** In an allowlist, the builtin rules that go by a name or a position and not by a format. */
export const GENERIC_RULES = '@generic';

/** A `name` that ends in `*` stands for every id that begins with the rest of it. */
export const namesRule = (name: string, id: string): boolean =>
  name.endsWith('*') ? id.startsWith(name.slice(0, -1)) : name === id;

export const GATES = ['block', 'warn', 'note'] as const;
export type Gate = (typeof GATES)[number];

export interface Settings {
  /** Takes a path from the top of the repository. */
  readonly excludes?: (path: string) => boolean;
  readonly disabledRules: readonly string[];
  readonly customRules: readonly CustomRule[];
  readonly allowlists?: readonly Allowlist[];
  /** Whether an allowlist accepts all that lies at a path from the top of the repository. */
  readonly allowsFile?: (path: string) => boolean;
  /** By the name of a rule, as `namesRule` reads it. */
  readonly severity?: Readonly<Record<string, Gate>>;
  /** False if any settings file says not to look inside containers. */
  readonly containers?: boolean;
  /** False if any settings file forbids model review. */
  readonly models?: boolean;
  /** Whether git must not track a file at a path from the top of the repository, whatever it holds. */
  readonly forbidsFile?: (path: string) => boolean;
  /** Other tools' files that need no import. */
  readonly imported?: readonly string[];
}

export const NO_SETTINGS: Settings = { disabledRules: [], customRules: [] };
