/**
 * The keys of `.secretscan.toml`. None can name a program, a URL or a credential, since the repository may be a
 * stranger's. `scripts/settings-schema.ts` makes the JSON Schema from this, so the descriptions appear in editors.
 */
import * as z from 'zod';
import { LABELS } from '../domain/secret.js';
import { GATES } from '../domain/settings.js';
import { BUILTIN_RULES } from '../scanners/rules/index.js';
import type { Rule } from '../scanners/rules/rule.js';

export const MAX_RULES = 1000;
export const MAX_PATTERN_LENGTH = 4000;

export const builtinRule = (id: string): Rule | undefined => BUILTIN_RULES.find((rule) => rule.id === id);
/** Outside scanners' rules are named after the scanner, and cannot be listed here. */
export const isOutsideRule = (id: string): boolean => /^[\w-]+:./.test(id);

const pattern = z.string().min(1).max(MAX_PATTERN_LENGTH);
const patterns = (description: string) => z.array(pattern).default([]).describe(`${description} RE2 syntax.`);
const globs = (description: string) =>
  z.array(z.string().trim().min(1)).default([]).describe(`${description} Written as in .gitignore, from the top.`);

export const ruleSchema = z.strictObject({
  id: z
    .string()
    .regex(/^[\w-]{1,64}$/, 'use letters, digits, _ and -')
    .refine((id) => !builtinRule(id), 'a builtin rule has this id')
    .describe('Names the rule in reports and settings.'),
  title: z
    .string()
    .refine((title) => /^[^\p{Cc}\p{Zl}\p{Zp}]{1,80}$/u.test(title.normalize()), 'use up to 80 printable characters')
    .optional()
    .describe('Shown in reports. Default: the id.'),
  label: z.enum(LABELS).default('generic-secret').describe('The class of secret that it finds.'),
  pattern: pattern.describe('RE2 syntax. The value is the group named "value", or else the whole match.'),
  group: z
    .union([z.int().min(0), z.literal('first')], 'use the number of a group, or "first"')
    .optional()
    .describe('The number of the group that holds the value, or "first" for the first that is not empty.'),
  keywords: z
    .array(z.string().regex(/^[ -~]+$/, 'use ASCII text'))
    .default([])
    .describe('The pattern runs only on text that holds one of these, in any case.'),
  entropy: z.number().min(0).max(8).optional().describe("A value's Shannon entropy must be above this."),
  paths: globs('The rule runs only on these files.'),
  path_patterns: patterns('The rule runs only on files whose path matches one of these.'),
  broad: z.boolean().default(false).describe('A match blocks only if it looks random. Any other match warns.'),
});

const allowlistSchema = z
  .strictObject({
    description: z.string().optional().describe('Why this is allowed.'),
    rules: z
      .array(z.string().min(1))
      .default([])
      .describe('Rule ids, a prefix such as "aws-*", or "@generic". Default: all rules.'),
    paths: globs('The file is one of these.'),
    path_patterns: patterns("The file's path matches one of these."),
    value_patterns: patterns('The value matches one of these.'),
    match_patterns: patterns('All that the rule matched, name included, matches one of these.'),
    line_patterns: patterns("The value's line matches one of these."),
    words: z.array(z.string().min(1)).default([]).describe('The value holds one of these, in any case.'),
  })
  .refine(
    ({ description, rules, ...conditions }) => Object.values(conditions).some((list) => list.length > 0),
    'give it paths, patterns or words',
  );

const disabledRuleSchema = z
  .string()
  .refine((id) => builtinRule(id) || isOutsideRule(id), { error: ({ input }) => `there is no rule '${input}'` })
  .refine((id) => builtinRule(id)?.kind !== 'private-key', 'a private key is a hard gate, which only a waiver lifts');

const localFile = z
  .string()
  .trim()
  .min(1)
  .refine((path) => !/^(?:\w+:\/\/|[\\/]{2})/.test(path), 'give the path of a local file');

export const settingsSchema = z.strictObject({
  extends: z
    .union([localFile, z.array(localFile)], 'give the path of a local file, or a list of them')
    .optional()
    .describe('Settings files to build on, relative to this one.'),
  exclude: globs('Files that are not read at all.'),
  forbidden_path_patterns: patterns('Git must not track a file whose path matches one of these.'),
  disabled_rules: z.array(disabledRuleSchema).default([]).describe('Ids of rules that do not run.'),
  containers: z.boolean().default(true).describe('False stops scans from looking inside archives and the like.'),
  models: z.boolean().default(true).describe('False keeps review offline, whatever the flags say.'),
  severity: z
    .record(z.string(), z.enum(GATES, 'give block, warn or note'))
    .default({})
    .describe("What a rule's findings do, by its id: block, warn or note. It cannot lower a hard gate."),
  imported: z.array(z.string()).default([]).describe("Other tools' files that need no import, such as .gitleaks.toml."),
  rules: z
    .array(ruleSchema)
    .max(MAX_RULES)
    .refine((rules) => new Set(rules.map(({ id }) => id)).size === rules.length, 'two rules have the same id')
    .default([])
    .describe('Rules of your own.'),
  allowlists: z
    .array(allowlistSchema)
    .default([])
    .describe('Each allows what meets all of its conditions, unless that is a private key or was verified as live.'),
});

export type SettingsData = z.output<typeof settingsSchema>;
export type RuleEntry = z.input<typeof ruleSchema>;
export type AllowlistEntry = z.input<typeof allowlistSchema>;
