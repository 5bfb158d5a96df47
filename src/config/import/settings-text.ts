/** Adds what was imported to the text of a settings file. What a person wrote there stays as it is. */
import { parse } from 'smol-toml';
import { SETTINGS_FILE } from '../../domain/settings.js';
import type { Imported } from './imported.js';

const HEADER = '# Settings of secretscan. `secretscan init` made them from the files under `imported`.\n';
const MAX_LINE_LENGTH = 100;

/** A literal string spares a pattern's backslashes from being doubled. */
function tomlOf(value: unknown): string {
  if (Array.isArray(value)) {
    const items = value.map(tomlOf);
    return items.join(', ').length > MAX_LINE_LENGTH
      ? `[\n${items.map((item) => `  ${item},\n`).join('')}]`
      : `[${items.join(', ')}]`;
  }
  if (typeof value !== 'string' || !/["\\]/.test(value) || /\p{Cc}|'''/u.test(value))
    return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  return value.includes("'") ? `'''${value}'''` : `'${value}'`;
}

function tableOf(name: string, entry: object): string {
  const given = Object.entries(entry).filter(
    ([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0),
  );
  return `\n[[${name}]]\n${given.map(([key, value]) => `${key} = ${tomlOf(value)}\n`).join('')}`;
}

/** A key at the top must come before every table, so a new one goes right under the opening comments. */
function withItems(text: string, key: string, items: readonly string[]): string {
  const present = (parse(text)[key] ?? []) as unknown[];
  const added = [...new Set(items)].filter((item) => !present.includes(item));
  if (added.length === 0) return text;
  const opening = new RegExp(`^[ \\t]*["']?${key}["']?[ \\t]*=[ \\t]*\\[`, 'm');
  if (opening.test(text)) return text.replace(opening, (start) => `${start}${added.map(tomlOf).join(', ')}, `);
  return text.replace(/^(?:#.*\n)*/, (comments) => `${comments}${key} = ${tomlOf(added)}\n`);
}

/** `names` are the files that need no import from now on. */
export function withImported(existing: string | undefined, imported: Imported, names: readonly string[]): string {
  let text = (existing ?? HEADER).replaceAll('\r\n', '\n').replace(/(?<=[^\n])$/, '\n');
  const { rules = [] } = parse(text) as { rules?: { id: string }[] };
  text = withItems(text, 'forbidden_path_patterns', imported.forbiddenPaths);
  text = withItems(text, 'disabled_rules', imported.disabledRules);
  text = withItems(text, 'imported', names);
  const ownFiles = {
    description: 'These files quote patterns, samples and hashes',
    paths: [...imported.files, ...(imported.allowlists.length > 0 ? [SETTINGS_FILE] : [])].map((path) => `/${path}`),
  };
  const tables = [
    ...imported.rules.flatMap((rule) => {
      if (!rules.some(({ id }) => id === rule.id)) return tableOf('rules', rule);
      if (!text.includes(tableOf('rules', rule)))
        imported.left.push(`Rule ${rule.id}: ${SETTINGS_FILE} has another rule with this id.`);
      return [];
    }),
    ...[...imported.allowlists, ownFiles].map((list) => tableOf('allowlists', list)),
  ];
  text += [...new Set(tables)].filter((table) => !text.includes(table)).join('');
  return existing?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}
