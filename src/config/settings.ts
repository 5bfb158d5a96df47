/** From the text of a settings file, and of those that it extends, to the settings of a scan. */
import ignore from 'ignore';
import * as z from 'zod';
import { SecretscanError } from '../domain/errors.js';
import { type Allowlist, type CustomRule, GENERIC_RULES, namesRule, type Settings } from '../domain/settings.js';
import { BUILTIN_RULES } from '../scanners/rules/index.js';
import { isOutsideRule, type SettingsData, settingsSchema } from './settings-schema.js';
import { type SettingsSource, WHAT } from './settings-source.js';
import { parseToml, validate } from './toml.js';

type Table = Record<string, unknown>;

/** One file: the keys as they were written, and as they were understood. */
interface Layer {
  readonly name: string;
  readonly written: Table;
  readonly data: SettingsData;
}

const MAX_FILES = 20;

const invalid = (name: string, key: string, fault: string): SecretscanError =>
  new SecretscanError('config', `${WHAT} ${name} is invalid: '${key}': ${fault}`);

/** Each file comes once, after those that it extends. */
async function addLayers(source: SettingsSource, layers: Layer[], trail: readonly string[]): Promise<void> {
  const { text, name } = source;
  if (layers.some((layer) => layer.name === name)) return;
  if (trail.includes(name)) throw invalid(name, 'extends', 'it leads back to this file');
  if (layers.length + trail.length >= MAX_FILES) throw invalid(name, 'extends', `there are over ${MAX_FILES} files`);
  const written = parseToml(text, z.looseObject({}), WHAT, name);
  const data = validate(written, settingsSchema, WHAT, name);
  for (const path of [data.extends ?? []].flat()) await addLayers(await source.open(path), layers, [...trail, name]);
  layers.push({ name, written, data });
}

const isTable = (value: unknown): value is Table => typeof value === 'object' && value !== null;

/** Lists are joined, tables are merged, and of any other value the later one counts. */
function merge(base: unknown, own: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(own)) return [...base, ...own];
  if (!isTable(base) || !isTable(own)) return own ?? base;
  return Object.fromEntries(Object.keys({ ...base, ...own }).map((key) => [key, merge(base[key], own[key])]));
}

async function checkPatterns({ name, data }: Layer): Promise<void> {
  const { rules, allowlists, forbidden_path_patterns: forbidden } = data;
  if (rules.length + allowlists.length + forbidden.length === 0) return;
  const { faultOfRule, faultOfSyntax } = await import('../scanners/engine/patterns.js');
  const faultOfPath = forbidden.map(faultOfSyntax).find(Boolean);
  if (faultOfPath) throw invalid(name, 'forbidden_path_patterns', faultOfPath);
  for (const [index, { pattern, group }] of rules.entries()) {
    const fault = faultOfRule(pattern, group);
    if (fault) throw invalid(name, `rules[${index + 1}].pattern`, fault);
  }
  for (const [table, entries] of Object.entries({ rules, allowlists })) {
    for (const [index, entry] of entries.entries()) {
      for (const [key, patterns] of Object.entries(entry).filter(([key]) => key.endsWith('_patterns'))) {
        const fault = (patterns as string[]).map(faultOfSyntax).find(Boolean);
        if (fault) throw invalid(name, `${table}[${index + 1}].${key}`, fault);
      }
    }
  }
}

function checkRuleNames({ name, data }: Layer, custom: SettingsData['rules']): void {
  const rules = [...BUILTIN_RULES, ...custom];
  const isKnown = (wanted: string): boolean =>
    wanted === GENERIC_RULES || isOutsideRule(wanted) || rules.some(({ id }) => namesRule(wanted, id));
  const stranger = Object.keys(data.severity).find((wanted) => wanted === GENERIC_RULES || !isKnown(wanted));
  if (stranger !== undefined) throw invalid(name, 'severity', `there is no rule '${stranger}'`);
  for (const [index, list] of data.allowlists.entries()) {
    const unknown = list.rules.find((wanted) => !isKnown(wanted));
    if (unknown !== undefined) throw invalid(name, `allowlists[${index + 1}].rules`, `there is no rule '${unknown}'`);
  }
}

function toRule({ path_patterns, title, ...rule }: SettingsData['rules'][number]): CustomRule {
  return { ...rule, title: title ?? rule.id, pathPatterns: path_patterns };
}

function toAllowlist(list: SettingsData['allowlists'][number]): Allowlist {
  return {
    rules: list.rules,
    paths: list.paths,
    pathPatterns: list.path_patterns,
    valuePatterns: list.value_patterns,
    matchPatterns: list.match_patterns,
    linePatterns: list.line_patterns,
    words: list.words,
  };
}

async function wholeFileTest(allowlists: readonly Allowlist[]): Promise<Settings['allowsFile']> {
  const byPathAlone = allowlists.filter(({ paths, pathPatterns, ...others }) =>
    Object.values(others).every((list) => list.length === 0),
  );
  if (byPathAlone.length === 0) return undefined;
  const tests = byPathAlone.map((await import('../scanners/engine/patterns.js')).pathTest);
  return (path) => tests.some((fits) => fits(path));
}

export async function parseSettings(source: SettingsSource): Promise<Settings> {
  const layers: Layer[] = [];
  await addLayers(source, layers, []);
  // A rule takes the place of an extended file's rule with the same id.
  const rules = [...new Map(layers.flatMap(({ data }) => data.rules).map((rule) => [rule.id, rule])).values()];
  const merged = layers.map(({ written }): unknown => ({ ...written, extends: undefined })).reduce(merge);
  const data = validate({ ...(merged as Table), rules }, settingsSchema, WHAT, source.name);
  for (const layer of layers) {
    await checkPatterns(layer);
    checkRuleNames(layer, rules);
  }
  const excluded = ignore({ allowRelativePaths: true, ignorecase: false }).add(data.exclude);
  const allowlists = data.allowlists.map(toAllowlist);
  const forbidden = data.forbidden_path_patterns;
  return {
    excludes: data.exclude.length > 0 ? (path) => excluded.ignores(path) : undefined,
    disabledRules: [...new Set(data.disabled_rules)],
    customRules: rules.map(toRule),
    allowlists,
    allowsFile: await wholeFileTest(allowlists),
    forbidsFile:
      forbidden.length > 0 ? (await import('../scanners/engine/patterns.js')).patternTest(forbidden) : undefined,
    severity: data.severity,
    imported: data.imported,
    containers: layers.every((layer) => layer.data.containers),
    models: layers.every((layer) => layer.data.models),
  };
}
