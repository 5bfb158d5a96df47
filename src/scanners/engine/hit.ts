import type { FactId } from '../../domain/facts.js';
import type { Span } from '../../domain/spans.js';
import type { Rule, RuleMatch } from '../rules/rule.js';

export type Encoding = 'base64' | 'hex' | 'percent' | 'escapes';

/** What a report needs to know of a rule. Outside scanners and a repository's own rules have no more than this. */
export type RuleInfo = Pick<Rule, 'id' | 'title' | 'kind' | 'label' | 'partner' | 'revokeUrl'>;

/** A stretch of a source. Offsets count from its start; the text has one character for each byte. */
export interface Trace extends Span {
  readonly text: string;
}

/** Where a tool's result really is. */
export interface Placement {
  readonly trace: Trace;
  /** Absent when the value is the text of the trace. */
  readonly value?: string;
  readonly encodings: readonly Encoding[];
  /** The value could not be found, and the trace is its whole line. */
  readonly isLine?: true;
  /** The credential's other parts. */
  readonly parts: readonly Trace[];
  /** What no context may show. */
  readonly hidden: readonly Span[];
}

/** Plain data, so that it can be sent to a worker. It holds raw values. */
export interface OutsideHit extends Placement {
  readonly scanner: string;
  readonly rule: RuleInfo;
  readonly generic: boolean;
  readonly verified: boolean;
}

/** One match. It holds a raw value and keeps the scanned text alive, so it must not outlive its chunk. */
export interface Hit {
  readonly rule: RuleInfo;
  /** Byte offsets in the scanned text. For a decoded value they cover its encoded form. */
  readonly start: number;
  readonly end: number;
  readonly value: string;
  readonly facts: readonly FactId[];
  /** Outermost first. */
  readonly encodings: readonly Encoding[];
  /** The text in which the rule matched, which is the decoded text for a decoded value, and the match within it. */
  readonly text: string;
  readonly match: RuleMatch;
  /** Present if a repository's own rule matched: all that it took in `text`, and what allowlists take for the value. */
  readonly own?: Span & { readonly judged: string };
  /** Present if an outside scanner reported it. */
  readonly outside?: OutsideHit;
}

/** Turns one-character-per-byte text into a string of its own. A substring would keep its whole parent alive. */
export function decodeBytes(latin1: string): string {
  return Buffer.from(latin1, 'latin1').toString();
}
