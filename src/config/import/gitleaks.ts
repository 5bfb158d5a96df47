/** Turns `.gitleaks.toml` and `.gitleaksignore` into rules, allowlists and findings to waive. */
import { GENERIC_RULES } from '../../domain/settings.js';
import { faultOfRule } from '../../scanners/engine/patterns.js';
import type { RepositoryFile } from '../../system/git/repository-files.js';
import { type AllowlistEntry, builtinRule } from '../settings-schema.js';
import { type FileReader, type GitleaksAllowlist, type GitleaksRule, readGitleaksConfig } from './gitleaks-file.js';
import { equivalentsOf, GENERIC_RULE, importedId } from './gitleaks-rules.js';
import type { Imported } from './imported.js';

const PATTERN_KEYS: Readonly<Record<string, keyof AllowlistEntry>> = { match: 'match_patterns', line: 'line_patterns' };
const MAX_TITLE_LENGTH = 80;
const IGNORE_ENTRY = /^(?:([0-9a-f]{40}|[0-9a-f]{64}):)?(.+):([^:]+):(\d+)$/;

/** One of our allowlists needs all its conditions, so each alternative of gitleaks' gets a list of its own. */
function addAllowlist(list: GitleaksAllowlist, rules: string[], where: string, into: Imported): void {
  const conditions = Object.entries({
    path_patterns: [list.paths, into.usable(list.paths, `${where}, paths`)],
    [PATTERN_KEYS[list.regextarget] ?? 'value_patterns']: [
      list.regexes,
      into.usable(list.regexes, `${where}, regexes`),
    ],
    words: [list.stopwords, list.stopwords.filter(Boolean)],
  }).filter(([, [given]]) => given?.length);
  const usable = conditions.map(([key, [, kept]]) => [key, kept] as const).filter(([, kept]) => kept?.length);
  const needsAll = /^(?:and|&&)$/i.test(list.condition);
  const add = (chosen: typeof usable): unknown =>
    into.allowlists.push({ description: list.description, rules, ...Object.fromEntries(chosen) });
  if (list.commits.length > 0 && (rules.length > 0 || (needsAll && conditions.length > 0))) {
    into.left.push(`${where}: commits that are allowed only for some rules or values. Waive their findings instead.`);
    if (needsAll) return;
  } else
    for (const commit of list.commits) into.ignored.push({ origin: `${where}, commit ${commit.slice(0, 9)}`, commit });
  if (!needsAll) for (const condition of usable) add([condition]);
  else if (usable.length > 0 && usable.length === conditions.length) add(usable);
}

/** Returns the rule's id in our settings, if it is carried over. */
function addRule(rule: GitleaksRule, where: string, into: Imported): string | undefined {
  const [pattern] = into.usable([rule.regex], where);
  const paths = rule.path ? into.usable([rule.path], `${where}, path`) : [];
  if (pattern === undefined) return undefined;
  const group = rule.secretgroup > 0 ? rule.secretgroup : 'first';
  const fault = faultOfRule(pattern, group);
  if (fault) return void into.left.push(`${where}: ${fault}.`);
  let id = importedId(rule.id);
  while (into.rules.some((other) => other.id === id)) id += '_';
  const title = rule.description.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  into.rules.push({
    id,
    title: title && title.length <= MAX_TITLE_LENGTH ? title : undefined,
    pattern,
    group,
    // Keywords only spare work, so a rule can do without those that settings cannot hold.
    keywords: rule.keywords.every((word) => /^[ -~]+$/.test(word)) ? [...new Set(rule.keywords)] : [],
    entropy: rule.entropy > 0 ? Math.min(rule.entropy, 8) : undefined,
    path_patterns: paths,
    broad: true,
  });
  return id;
}

/** A rule with a path and no regex forbids files, unless it only narrows a default rule. */
function addPathRule(rule: GitleaksRule, where: string, into: Imported): void {
  if (rule.allowlists.length > 0) into.left.push(`${where}: the allowlists of a rule that forbids files.`);
  into.forbiddenPaths.push(...into.usable([rule.path], `${where}, path`));
}

function disable(id: string, where: string, into: Imported): void {
  const ours = equivalentsOf(id);
  if (ours.some((one) => builtinRule(one)?.kind === 'private-key'))
    into.left.push(`${where}: disabling ${id}, since only a waiver lets a private key pass.`);
  else into.disabledRules.push(...ours);
}

export function importGitleaksConfig(file: RepositoryFile, read: FileReader, into: Imported): void {
  const { rules, allowlists, disabled, usesDefault } = readGitleaksConfig(file, read, into);
  const ownIds = new Map<string, string | undefined>();
  /** What an allowlist for a rule of gitleaks must apply to. Beside the defaults, a team's own rule is seldom one of ours. */
  const namesFor = (id: string): string[] => {
    const builtin =
      id === GENERIC_RULE ? [GENERIC_RULES] : equivalentsOf(id, ownIds.has(id) ? (usesDefault ? 3 : 2) : 1);
    return [ownIds.get(id) ?? [], builtin, `gitleaks:${id}`].flat();
  };
  for (const rule of rules.filter(({ skipreport }) => !skipreport)) {
    const where = `${file.name}, rule ${rule.id}`;
    const isDefault = usesDefault && equivalentsOf(rule.id, 2).length > 0;
    if (rule.regex) ownIds.set(rule.id, addRule(rule, where, into));
    else if (rule.path && !isDefault) addPathRule(rule, where, into);
    else if (rule.path || rule.entropy || rule.secretgroup)
      into.left.push(`${where}: a new path, entropy or group for a default rule. Our builtin rules have their own.`);
    for (const list of rule.allowlists) addAllowlist(list, namesFor(rule.id), where, into);
  }
  for (const [index, list] of allowlists.entries())
    addAllowlist(list, list.targetrules.flatMap(namesFor), `${file.name}, allowlist ${index + 1}`, into);
  for (const id of disabled) disable(id, file.name, into);
}

export function importGitleaksIgnore({ text, name }: RepositoryFile, into: Imported): void {
  for (const [index, entry] of text
    .split('\n')
    .map((line) => line.trim())
    .entries()) {
    if (entry === '' || entry.startsWith('#')) continue;
    const origin = `${name} line ${index + 1}`;
    const [, commit, path, gitleaksRule, line] = IGNORE_ENTRY.exec(entry) ?? [];
    if (path === undefined) into.left.push(`${origin}: it is no fingerprint, so gitleaks makes no use of it either.`);
    else
      into.ignored.push({
        origin,
        commit,
        path: path.replaceAll('\\', '/').replace(/^\.\//, ''),
        gitleaksRule,
        line: Number(line),
      });
  }
}
