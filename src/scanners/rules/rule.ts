import type { FactId } from '../../domain/facts.js';
import type { Label, SecretKind } from '../../domain/secret.js';

/**
 * A rule is data. The engine finds its anchors in one pass over the bytes and tries `pattern` only there.
 *
 * Patterns see one character per byte (Latin-1), so offsets are byte offsets. Every repetition is bounded, and neither
 * a pattern nor `extract` reads further than `MAX_REACH` from its anchor: that keeps a scan linear and lets large
 * files be read in chunks.
 */
export interface Rule {
  /** Stable: it appears in reports and settings. */
  readonly id: string;
  readonly title: string;
  readonly kind: SecretKind;
  readonly label: Label;
  /** Literals of 3 to 64 bytes, whose ASCII letters match in any case. Every match has one at its start, or within `lead`. */
  readonly anchors: readonly string[];
  /** In place of anchors: the pattern is tried at the start of a file whose path fits, as `example` does. */
  readonly files?: { readonly pattern: RegExp; readonly example: string };
  /** In place of anchors, for a value with no marker: where in `bytes`, between two offsets, to try the pattern. */
  readonly locate?: (bytes: Buffer, from: number, to: number) => readonly number[];
  /** How many bytes before its anchor a match may start. Each costs one try, so prefer a look-behind. */
  readonly lead?: number;
  /**
   * Named groups: `value` is the secret (default: the whole match), `body` its random part (default: the value), and
   * `name` what it is assigned to. A provider pattern needs no word boundary: the engine checks the value's edges.
   */
  readonly pattern: RegExp;
  /** Replaces the named groups, for syntax that a pattern cannot read. The text is `match.input`. */
  readonly extract?: (match: RegExpExecArray, path: string) => readonly RuleMatch[];
  /**
   * In a history, a `near` rule that failed is tried again only when an edit comes within `NEAR_REACH` of its anchor.
   * The default is `near` for a pattern alone, which a test measures, and `far` for a rule with `extract`.
   */
  readonly reach?: 'near' | 'far';
  /** What the format lets us check offline. `undefined` means that the value is not of this format after all. */
  readonly validate?: (value: string) => readonly FactId[] | undefined;
  /** The prefix is so unusual that the agent guard accepts the token even when glued to other letters and digits. */
  readonly distinctive?: true;
  /** The id of the rule for the other half of a two-part credential. */
  readonly partner?: string;
  /** Where the format is described. */
  readonly reference?: string;
  readonly revokeUrl?: string;
  /**
   * Templates, so that no token-shaped literal is committed: `{alnum:20}` stands for 20 seeded random characters
   * (`test/support/templates.ts` has the rest). An example must be raised by this rule; a near miss must not.
   */
  readonly examples: readonly string[];
  readonly nearMisses: readonly string[];
}

export const MAX_REACH = 32 * 1024;
/** Counted over the lines between the anchor's and the furthest that is read. */
export const NEAR_REACH = 1400;

export const readsFar = ({ reach, extract }: Rule): boolean => (reach ? reach === 'far' : extract !== undefined);

export interface RuleMatch {
  readonly start: number;
  readonly end: number;
  /** The value's canonical form, where that differs from the text of the span. */
  readonly value?: string;
  readonly body?: string;
  readonly name?: string;
  readonly facts?: readonly FactId[];
  /** Generic rules: how the value is tied to its name, and whether it is a quoted literal. The scorer reads both. */
  readonly form?: Form;
  readonly quoted?: boolean;
}

export type Form =
  | 'assignment'
  | 'colon'
  | 'comparison'
  | 'fallback'
  | 'pair'
  | 'call'
  | 'spaced'
  | 'flag'
  | 'element'
  | 'entry'
  | 'url'
  | 'header'
  | 'command'
  | 'login'
  | 'hash';
