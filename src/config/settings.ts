/** `.secretscan.toml`. No key can name a program, a URL or a credential, since the repository may be a stranger's. */
import ignore from 'ignore';
import * as z from 'zod';
import { SecretscanError } from '../domain/errors.js';
import { LABELS } from '../domain/secret.js';
import type { Settings } from '../domain/settings.js';
import { BUILTIN_RULES } from '../scanners/rules/index.js';
import type { Rule } from '../scanners/rules/rule.js';
import type { RepositoryFile } from '../system/git/repository-files.js';
import { parseToml } from './toml.js';

const MAX_RULES = 200;
const MAX_PATTERN_LENGTH = 1000;
const WHAT = 'the settings file';

const builtinRule = (id: string): Rule | undefined => BUILTIN_RULES.find((rule) => rule.id === id);
/** Outside scanners' rules are named after the scanner, and cannot be listed here. */
const isOutsideRule = (id: string): boolean => /^[\w-]+:./.test(id);

const ruleSchema = z
  .strictObject({
    id: z
      .string()
      .regex(/^[\w-]{1,64}$/, 'use letters, digits, _ and -')
      .refine((id) => !builtinRule(id), 'a builtin rule has this id'),
    title: z
      .string()
      .regex(/^[\p{L}\p{N} .,()'/_-]{1,80}$/u, 'use up to 80 letters, digits and spaces')
      .optional(),
    label: z.enum(LABELS).default('generic-secret'),
    pattern: z.string().min(1).max(MAX_PATTERN_LENGTH),
    keywords: z.array(z.string().regex(/^[ -~]+$/, 'use ASCII text')).default([]),
  })
  .transform((rule) => ({ ...rule, title: rule.title ?? rule.id }));

const disabledRuleSchema = z
  .string()
  .refine((id) => builtinRule(id) || isOutsideRule(id), { error: ({ input }) => `there is no rule '${input}'` })
  .refine((id) => builtinRule(id)?.kind !== 'private-key', 'a private key is a hard gate, which only a waiver lifts');

const settingsSchema = z.strictObject({
  exclude: z.array(z.string().trim().min(1)).default([]),
  disabled_rules: z.array(disabledRuleSchema).default([]),
  rules: z
    .array(ruleSchema)
    .max(MAX_RULES)
    .refine((rules) => new Set(rules.map(({ id }) => id)).size === rules.length, 'two rules have the same id')
    .default([]),
});

export async function parseSettings({ text, name }: RepositoryFile): Promise<Settings> {
  const { exclude, disabled_rules, rules } = parseToml(text, settingsSchema, WHAT, name);
  for (const [index, { pattern }] of rules.entries()) {
    const fault = (await import('../scanners/engine/custom-rules.js')).faultOfPattern(pattern);
    if (fault)
      throw new SecretscanError('config', `${WHAT} ${name} is invalid: 'rules[${index + 1}].pattern': ${fault}`);
  }
  const excluded = ignore({ allowRelativePaths: true, ignorecase: false }).add(exclude);
  return {
    excludes: exclude.length > 0 ? (path) => excluded.ignores(path) : undefined,
    disabledRules: [...new Set(disabled_rules)],
    customRules: rules,
  };
}
