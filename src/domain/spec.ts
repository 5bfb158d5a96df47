/** The kinds of fact that a card can show. */
export const TOPICS = ['format', 'strength', 'syntax', 'place', 'reach', 'use', 'history', 'score'] as const;
export type Topic = (typeof TOPICS)[number];

/** The review spec, with the key names that its TOML file uses. */
export interface Lens {
  readonly id: string;
  readonly title: string;
  /** The question that the lens answers. */
  readonly guide: string;
  /** When an optional lens is worth selecting. */
  readonly signal: string;
  readonly persona_name: string;
  readonly persona_voice: string;
  readonly tier: number;
  readonly always: boolean;
  /** What its cards show besides the path and the context. Default: everything. */
  readonly sees?: readonly Topic[];
}

export interface Spec {
  readonly name: string;
  readonly context: string;
  readonly labels: readonly string[];
  readonly required_gitignore_patterns: readonly string[];
  readonly policy_checklist: readonly string[];
  readonly lenses: readonly Lens[];
}

/** The lens that must try to challenge a secret that every lens raised. */
export const SCEPTICAL_LENS = 'false_positive_discipline';
