import type { Fact } from './facts.js';
import type { Masked } from './masked.js';

export const LABELS = ['cloud-credential', 'vcs-token', 'private-key', 'webhook-url', 'generic-secret', 'pii'] as const;
export type Label = (typeof LABELS)[number];

/** How a value was recognised, from the surest way to the least sure. It selects the floors that apply. */
export const SECRET_KINDS = ['private-key', 'provider', 'pii', 'generic'] as const;
export type SecretKind = (typeof SECRET_KINDS)[number];

export interface Location {
  /** Relative to the target, with `/`. A message has a name in parentheses, such as `(commit message)`. */
  readonly path: Masked;
  /** Inside a container, the inner paths joined by `!`. The line then counts within the member. */
  readonly member?: Masked;
  /** In an image: the instruction that made the member's layer. */
  readonly addedBy?: Masked;
  /** In an image: a later layer deletes or replaces the file, and this layer still ships it. */
  readonly deletedLater?: true;
  readonly line: number;
  readonly column: number;
  readonly commit?: string;
  /** Of the commit. */
  readonly author?: Masked;
  /** When the commit was written, in ISO 8601. */
  readonly date?: string;
  /** History only: this very version of the file is in HEAD. */
  readonly inHead?: true;
}

/** One distinct value as everything past the masking boundary sees it. */
export interface Secret {
  /** Derived from what the report shows, not from the key, so it is the same on every machine. */
  readonly id: string;
  /** HMAC of the value under the user's key. */
  readonly fingerprint: string;
  readonly ruleId: string;
  readonly title: string;
  readonly kind: SecretKind;
  readonly label: Label;
  /** The scanners that found it. */
  readonly sources: readonly string[];
  /** The variable, key or argument that holds the value. */
  readonly name?: Masked | undefined;
  readonly preview: Masked;
  /** Of the value, in characters. */
  readonly length: number;
  readonly hardGate: boolean;
  /** Of the most suspicious occurrence, which is the first location. */
  readonly facts: readonly Fact[];
  /** The names and punctuation of a few lines around that occurrence. The value is shown as `[SECRET]`. */
  readonly context: Masked;
  /** Orders secrets for review, from 0 to 1. It decides nothing. */
  readonly suspicion: number;
  readonly locations: readonly Location[];
  /** The id of the other half of a two-part credential. */
  readonly partner?: string;
  /** Where the provider revokes it. */
  readonly revokeUrl?: string;
  /** History only. */
  readonly inHead?: boolean;
}
