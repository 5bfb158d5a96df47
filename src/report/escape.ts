/** Text from a repository or a model stays text in everything that we write. */

/** Controls, line separators, and the marks that reorder or hide text. */
const INVISIBLE = /[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g;

const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One line that no terminal acts on. CI runners take `##[` anywhere, and `::` at the start, as a command. */
export function plainLine(text: string): string {
  return text
    .replace(INVISIBLE, (character) => (character === '\n' ? '\\n' : asEscape(character)))
    .replace(/##(?=(?:vso)?\[)/g, '#\\#')
    .replace(/^(\s*)::/, '$1\\::');
}

/** The same JSON, with nothing in its strings that a terminal or a CI runner acts on. */
export function plainJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent)
    .replace(INVISIBLE, (character) => (character === '\n' ? character : asEscape(character)))
    .replace(/#(?=#(?:vso)?\[)/g, asEscape);
}

/** One word for a POSIX shell. What a page cannot show as it is, `printf` spells out. */
export function shellWord(text: string): string {
  if (/^[\w./-]+$/.test(text)) return text;
  if (plainLine(text) === text) return `'${text.replaceAll("'", "'\\''")}'`;
  const octal = [...new TextEncoder().encode(text)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`);
  return `"$(printf '${octal.join('')}')"`;
}

export function markdownText(text: string): string {
  return plainLine(text)
    .replace(/[\\`*[\]|~$#!]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|:(?=\/\/)|(?<=www)\.|@/g, '\\$&')
    .replace(/[&<>]/g, (character) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[character] as string);
}

/** Code type where that is safe in any position, a table cell included; otherwise escaped text. */
export function markdownCode(text: string): string {
  return /[`|<>]|^$/.test(text) ? markdownText(text) : `\`${plainLine(text)}\``;
}

export function markdownBlock(text: string, language = 'text'): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const lines = text.split('\n').map((line) => plainLine(line.replaceAll('\t', '    ')));
  return [fence + language, ...lines, fence].join('\n');
}

/** Cells must be escaped already. */
export function markdownTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
