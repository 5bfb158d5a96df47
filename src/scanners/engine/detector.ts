import type { CustomRule } from '../../domain/settings.js';
import { BUILTIN_RULES } from '../rules/index.js';
import { Engine } from './engine.js';

/** Plain data, so that a worker thread can build the same detector. */
export interface RuleSelection {
  readonly disabled: readonly string[];
  readonly custom?: readonly CustomRule[];
}

export type Detector = Pick<Engine, 'match'>;

export async function createDetector({ disabled, custom = [] }: RuleSelection): Promise<Detector> {
  const rules = BUILTIN_RULES.filter((rule) => !disabled.includes(rule.id));
  if (custom.length === 0) return new Engine(rules);
  const { EngineWithCustomRules } = await import('./custom-rules.js');
  return new EngineWithCustomRules(rules, custom);
}
