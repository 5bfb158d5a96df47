/** Writes a row of a sheet or a table as one line of JSON, so that the rules read each value with its column's name. */
import { readName } from '../../../rules/generic/names.js';

/** Empty cells are holes. */
type Cells = readonly (string | undefined)[];

const LABEL = /^\p{L}[\p{L} _./()#-]{0,48}\d?\s?[:=]?$/u;
/** Besides credentials: what the rules and facts ask of a neighbouring name. */
const TELLING = /\b(?:host|server|url|user|login|account|ssn|social|card|iban|value|setting|content)/i;
/** In a list of settings, the name stands in the cell before the value. */
const HOLDS_ANY_VALUE = /^(?:|.*val(?:ue)?|setting|content|data)$/i;

const asName = (label: string): string => label.replace(/[^\p{L}\d]+/gu, '_').replace(/_$/, '');
const namesCredential = (text: string | undefined): text is string =>
  text !== undefined && LABEL.test(text) && readName(text).strong;

/** As a spreadsheet names it. */
const columnName = (index: number): string =>
  (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

export function writeRow(cells: Cells, headings: Cells): string {
  const pairs = cells.flatMap((cell, index) => {
    const [heading = '', before] = [headings[index], cells[index - 1]];
    const name = HOLDS_ANY_VALUE.test(heading) && namesCredential(before) ? before : heading;
    return cell ? [`"${asName(name) || columnName(index)}": ${JSON.stringify(cell)}`] : [];
  });
  return `{${pairs.join(', ')}}`;
}

/** A report shows names. A first row may be no heading at all, so only a cell that tells the rules something is one. */
const asHeading = (cell: string | undefined): string =>
  cell && LABEL.test(cell) && (readName(cell).role || TELLING.test(asName(cell).replaceAll('_', ' '))) ? cell : '';

/** For a sheet, whose headings are among its rows. Those above the first with two cells may be titles. */
export function rowWriter(): (cells: Cells) => string {
  let headings: Cells = [];
  let isSettled = false;
  return (cells) => {
    const filled = cells.filter(Boolean) as string[];
    const isListOfSettings = cells.some((cell, at) => namesCredential(cell) && !LABEL.test(cells[at + 1] ?? 'none'));
    const isHeading = !isSettled && !isListOfSettings && (filled.length > 1 || !headings.some(Boolean));
    isSettled ||= filled.length > 1;
    if (!isHeading) return writeRow(cells, headings);
    headings = cells.map(asHeading);
    return JSON.stringify(filled);
  };
}
