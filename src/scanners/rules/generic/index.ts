import type { Rule } from '../rule.js';
import { assignmentRule, foreignNameRule } from './assignment.js';
import { callRules } from './calls.js';
import { commandRules } from './commands.js';
import { connectionRules } from './connections.js';
import { shellDefaultRule } from './look-ups.js';
import { reversedRule } from './reversed.js';
import { storeRules } from './stores.js';
import { columnRule } from './tables.js';

/** The rules that know a value's exact edges come before the one that reads any syntax. */
export const genericRules: readonly Rule[] = [
  ...connectionRules,
  ...storeRules,
  ...commandRules,
  ...callRules,
  columnRule,
  reversedRule,
  shellDefaultRule,
  assignmentRule,
  foreignNameRule,
];
