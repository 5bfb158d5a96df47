import type { Allowlist, CustomRule } from '../../domain/settings.js';
import { BUILTIN_RULES } from '../rules/index.js';
import { Engine } from './engine.js';

/** Plain data, so that a worker thread can build the same detector. */
export interface RuleSelection {
  readonly disabled: readonly string[];
  readonly custom?: readonly CustomRule[];
  readonly allowlists?: readonly Allowlist[];
  /** The target's folder in its repository, since settings give paths from the top. */
  readonly prefix?: string;
}

export type Detector = Pick<Engine, 'match'>;

export async function createDetector({ disabled, custom = [], prefix }: RuleSelection): Promise<Detector> {
  const rules = disabled.length === 0 ? BUILTIN_RULES : BUILTIN_RULES.filter((rule) => !disabled.includes(rule.id));
  if (custom.length === 0) return new Engine(rules);
  const { EngineWithCustomRules } = await import('./custom-rules.js');
  return new EngineWithCustomRules(rules, custom, prefix);
}
