/** HTML in which any plain string is text. */
import { plainLine } from '../escape.js';
import { count } from '../wording.js';

export class Markup {
  constructor(readonly source: string) {}
}

type Part = string | number | Markup | readonly Markup[];
export type Row = readonly Part[];

const MAX_ROWS = 200;

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (typeof part === 'object') return part.map(sourceOf).join('');
  return plainLine(String(part)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(literals: TemplateStringsArray, ...parts: readonly Part[]): Markup {
  return new Markup(String.raw({ raw: literals }, ...parts.map(sourceOf)));
}

/** Each cell names its column, which a narrow screen shows in place of the header. */
function table(header: readonly string[], rows: readonly Row[]): Markup {
  const cellOf = (cell: Part, at: number): Markup => html`<td data-column="${header[at] ?? ''}">${cell}</td>`;
  const body = rows.map((cells) => html`<tr>${cells.map(cellOf)}</tr>`);
  return html`<div class="card"><table><thead><tr>${header.map((name) => html`<th>${name}</th>`)}</tr></thead><tbody>${body}</tbody></table></div>`;
}

/** Sentences and then a table. With neither, there is no section. */
export function section(
  title: string,
  header: readonly string[],
  rows: readonly Row[],
  sentences: readonly string[] = [],
  limit = MAX_ROWS,
): Markup {
  const cut = rows.length > limit ? `The JSON report has ${count(rows.length - limit, 'more row')}.` : '';
  const parts = [
    ...[...sentences, cut].filter((text) => text !== '').map((text) => html`<p>${text}</p>`),
    ...(rows.length > 0 ? [table(header, rows.slice(0, limit))] : []),
  ];
  return parts.length > 0 ? html`<section><h2>${title}</h2>${parts}</section>` : html``;
}

/** The style sheet colours it by its word. */
export function badge(word: string): Markup {
  return html`<span class="badge" data-word="${word}">${word}</span>`;
}

/** Without an address, it is only its content. */
export function link(content: string | Markup, address: string | undefined): Markup {
  return address ? html`<a href="${address}">${content}</a>` : html`${content}`;
}

export const notice = (word: string, content: string | Markup): Markup =>
  html`<li>${badge(word)}<span>${content}</span></li>`;
