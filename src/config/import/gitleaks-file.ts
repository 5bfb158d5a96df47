/** Reads a gitleaks config as gitleaks does: keys in any case, and with the files that it extends. */
import * as z from 'zod';
import type { RepositoryFile } from '../../system/git/repository-files.js';
import { parseToml, validate } from '../toml.js';
import type { Imported } from './imported.js';

const WHAT = 'the gitleaks config';
/** gitleaks follows `extend.path` this often. */
const MAX_EXTEND_DEPTH = 2;
/** They change nothing that is found. */
const LABEL_KEYS = ['title', 'description', 'tags', 'minversion'];

/** gitleaks takes one item where a list belongs. */
const listOf = <T extends z.ZodType>(item: T) =>
  z.preprocess((value) => (value === undefined ? [] : [value].flat()), z.array(item));
const texts = listOf(z.string());
const number = z.coerce.number().default(0);

const allowlistSchema = z.looseObject({
  description: z.string().optional(),
  condition: z.string().default('or'),
  commits: texts,
  paths: texts,
  regexes: texts,
  regextarget: z.string().default('secret'),
  stopwords: texts,
  targetrules: texts,
});
const allowlists = { allowlist: listOf(allowlistSchema), allowlists: listOf(allowlistSchema) };
const ruleSchema = z.looseObject({
  id: z.string().optional(),
  description: z.string().default(''),
  regex: z.string().default(''),
  path: z.string().default(''),
  secretgroup: number,
  entropy: number,
  keywords: texts,
  skipreport: z.boolean().default(false),
  ...allowlists,
});
const extendSchema = z.looseObject({
  path: z.string().default(''),
  usedefault: z.boolean().default(false),
  disabledrules: texts,
});
const configSchema = z.looseObject({
  extend: extendSchema.prefault({ disabledrules: [] }),
  rules: listOf(ruleSchema),
  ...allowlists,
});

export type GitleaksAllowlist = z.output<typeof allowlistSchema>;
export interface GitleaksRule
  extends Pick<
    z.output<typeof ruleSchema>,
    'description' | 'regex' | 'path' | 'secretgroup' | 'entropy' | 'keywords' | 'skipreport'
  > {
  readonly id: string;
  readonly allowlists: readonly GitleaksAllowlist[];
}

export interface GitleaksConfig {
  readonly rules: readonly GitleaksRule[];
  readonly allowlists: readonly GitleaksAllowlist[];
  readonly usesDefault: boolean;
  /** Those of gitleaks' default rules. */
  readonly disabled: readonly string[];
}

/** Takes a path from the top of the repository. */
export type FileReader = (path: string) => RepositoryFile | undefined;

function withLowerKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withLowerKeys);
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key.toLowerCase(), withLowerKeys(inner)]));
}

function readOne({ text, name }: RepositoryFile, into: Imported): GitleaksConfig & { readonly base: string } {
  const config = validate(withLowerKeys(parseToml(text, z.unknown(), WHAT, name)), configSchema, WHAT, name);
  const noteUnknown = (table: object, { shape }: z.ZodObject, where: string): void => {
    for (const key of Object.keys(table).filter((key) => !Object.hasOwn(shape, key) && !LABEL_KEYS.includes(key)))
      into.left.push(`${where}: we have nothing like the key '${key}'.`);
  };
  const listsOf = (table: Record<keyof typeof allowlists, GitleaksAllowlist[]>, where: string): GitleaksAllowlist[] => {
    const lists = [...table.allowlist, ...table.allowlists];
    for (const list of lists) noteUnknown(list, allowlistSchema, `${where}, an allowlist`);
    return lists;
  };
  noteUnknown(config, configSchema, name);
  noteUnknown(config.extend, extendSchema, `${name}, [extend]`);
  const rules = config.rules.map((rule, index) => {
    const id = rule.id?.trim() || rule.description || `rule-${index + 1}`;
    noteUnknown(rule, ruleSchema, `${name}, rule ${id}`);
    return { ...rule, id, allowlists: listsOf(rule, `${name}, rule ${id}`) };
  });
  // Of two rules with one id, gitleaks keeps the later.
  const distinct = [...new Map(rules.map((rule) => [rule.id, rule])).values()];
  return {
    rules: distinct,
    allowlists: listsOf(config, name),
    usesDefault: config.extend.usedefault,
    disabled: config.extend.disabledrules,
    base: config.extend.path,
  };
}

/** A rule with the id of an extended one changes only what it gives, and adds to its lists. */
function overriding(base: GitleaksRule, own: GitleaksRule): GitleaksRule {
  return {
    ...base,
    description: own.description || base.description,
    regex: own.regex || base.regex,
    path: own.path || base.path,
    secretgroup: own.secretgroup || base.secretgroup,
    entropy: own.entropy || base.entropy,
    keywords: [...base.keywords, ...own.keywords],
    allowlists: [...base.allowlists, ...own.allowlists],
  };
}

export function readGitleaksConfig(file: RepositoryFile, read: FileReader, into: Imported, depth = 0): GitleaksConfig {
  const { base: path, ...own } = readOne(file, into);
  if (path === '') return own;
  const extended = depth < MAX_EXTEND_DEPTH ? read(path) : undefined;
  if (!extended) {
    const cause = depth < MAX_EXTEND_DEPTH ? 'there is no such file' : 'gitleaks does not follow it this deep either';
    into.left.push(`${file.name} extends ${path}, but ${cause}.`);
    return own;
  }
  const base = readGitleaksConfig(extended, read, into, depth + 1);
  const rules = new Map(base.rules.filter(({ id }) => !own.disabled.includes(id)).map((rule) => [rule.id, rule]));
  for (const rule of own.rules) {
    const inherited = rules.get(rule.id);
    rules.set(rule.id, inherited ? overriding(inherited, rule) : rule);
  }
  return {
    rules: [...rules.values()],
    usesDefault: own.usesDefault || base.usesDefault,
    allowlists: [...own.allowlists, ...base.allowlists],
    disabled: [...base.disabled, ...own.disabled.filter((id) => !base.rules.some((rule) => rule.id === id))],
  };
}
