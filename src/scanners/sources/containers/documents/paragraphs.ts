/** The text of a document or a slide, a paragraph to a line. An editor splits a value over runs, which are joined here. */
import type { ZipEntry } from '../archives/zip-entry.js';
import { rowWriter } from './rows.js';
import { type Attributes, stepThrough, type XmlReader } from './xml.js';

const PARAGRAPH = /^[ph]$/;
const BREAK = /^(?:br|cr|line-break)$/;
const SPACE = /^(?:s|tab|ptab)$/;
const CELL = /^(?:tc|table-cell|covered-table-cell)$/;
const ROW = /^(?:tr|table-row)$/;
const TABLE = /^(?:tbl|table)$/;
/** Text that is not shown in its paragraph: what was deleted with changes tracked, and the codes of fields. */
const ASIDE = /^(?:delText|delInstrText|instrText)$/;
/** Elements whose text is a measure or a name, and would stick to the text beside it. */
const NOT_TEXT = /^(?:posOffset|align|pctWidth|pctHeight|attrName|tableStyleId|creator|date|note-citation|rPh)$/;
/** Links, fields and the descriptions of pictures. */
const TEXT_ATTRIBUTES = ['href', 'instr', 'descr', 'formula', 'string-value'];
/** Repeats beyond these are only empty room at a sheet's edge. */
const [MAX_COLUMNS, MAX_ROWS] = [16_384, 1_048_576];

/** Word processors turn straight quotes into these as one types. */
const straighten = (text: string): string =>
  text
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/\u00a0/g, ' ')
    .replace(/[\u00ad\u200b]/g, '');

const repeatsOf = (count: string | undefined, max: number): number => Math.min(max, Number(count) || 1);

/** In a table, a line is a row, whose cells are named by their headings. A table within a cell is that cell's text. */
export class ParagraphReader implements XmlReader {
  /** With the name of each table that starts among them. */
  readonly output: (string | { readonly table: string | undefined })[] = [];
  readonly #open: string[] = [];
  #paragraphs = 0;
  #tables = 0;
  #line = '';
  #aside = '';
  #cells: string[] = [];
  #column = 0;
  #repeats = { columns: 1, rows: 1 };
  #blankRows = 0;
  #writeRow = rowWriter();

  open(name: string, attributes: Attributes): void {
    const parent = this.#open.at(-1);
    this.#open.push(name);
    for (const key of TEXT_ATTRIBUTES) if (attributes[key]) this.#aside += ` ${attributes[key]} `;
    if (PARAGRAPH.test(name) && this.#paragraphs++ > 0) this.#line += ' ';
    else if (BREAK.test(name)) this.#line += '\n';
    else if (SPACE.test(name) && parent !== 'tabs' && parent !== 'tabLst') this.#line += ' ';
    else if (name === 'noBreakHyphen') this.#line += '-';
    else if (name === 'fldChar') this.#aside += ' ';
    else if (TABLE.test(name) && this.#tables++ === 0) {
      this.#writeRow = rowWriter();
      this.#blankRows = 0;
      this.output.push({ table: attributes.name });
    } else if (this.#tables === 1 && CELL.test(name)) {
      this.#repeats.columns = repeatsOf(attributes['number-columns-repeated'], MAX_COLUMNS);
    } else if (this.#tables === 1 && ROW.test(name)) {
      this.#repeats.rows = repeatsOf(attributes['number-rows-repeated'], MAX_ROWS);
    }
  }

  text(text: string): void {
    const name = this.#open.at(-1) ?? '';
    if (ASIDE.test(name)) this.#aside += text;
    else if (NOT_TEXT.test(name) || /^\s*\n\s*$/.test(text)) return;
    else if (this.#paragraphs > 0) this.#line += text;
    else this.#aside += ` ${text}`;
  }

  close(name: string): void {
    this.#open.pop();
    if (PARAGRAPH.test(name)) {
      if (--this.#paragraphs === 0 && this.#tables === 0) this.output.push(`${this.#takeLine()}\n`);
      else this.#line += '\n';
    } else if (TABLE.test(name)) this.#tables--;
    else if (this.#tables === 1 && CELL.test(name)) this.#endCell();
    else if (this.#tables === 1 && ROW.test(name)) this.#endRow();
    if (this.#open.length === 0) this.output.push(this.#takeLine());
  }

  #takeLine(): string {
    const line = this.#aside.trim() === '' ? this.#line : `${this.#line}\t${this.#aside}`;
    this.#line = '';
    this.#aside = '';
    return straighten(line);
  }

  #endCell(): void {
    const text = this.#takeLine().trim();
    if (text !== '') this.#cells[Math.min(this.#column, MAX_COLUMNS)] = text;
    this.#column += this.#repeats.columns;
  }

  #endRow(): void {
    if (this.#cells.length > 0) {
      this.output.push(`${'\n'.repeat(Math.min(this.#blankRows, MAX_ROWS))}${this.#writeRow(this.#cells)}\n`);
      this.#blankRows = -1;
    }
    this.#blankRows += this.#repeats.rows;
    this.#cells = [];
    this.#column = 0;
  }
}

export async function* outputOf(entry: ZipEntry): AsyncGenerator<ParagraphReader['output'][number]> {
  const reader = new ParagraphReader();
  for await (const _ of stepThrough(entry, reader)) yield* reader.output.splice(0);
}

export async function* paragraphsOf(entry: ZipEntry): AsyncGenerator<string> {
  for await (const part of outputOf(entry)) if (typeof part === 'string') yield part;
}
