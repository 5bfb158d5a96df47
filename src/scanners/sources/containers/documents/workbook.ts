/** An Excel workbook. Each sheet is a member, and a line is a row. */
import type { ZipEntry } from '../archives/zip-entry.js';
import { type Container, orDamaged } from '../container.js';
import { rowWriter } from './rows.js';
import { readXml, stepThrough, type XmlReader } from './xml.js';

const SHARED_STRINGS = 'xl/sharedStrings.xml';
const MAX_ROWS = 1_048_576;

/** How Excel writes a character that XML cannot hold. */
const unescaped = (text: string): string =>
  text.replace(/_x([0-9A-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

function columnOf(reference: string | undefined): number | undefined {
  const letters = /^[A-Z]{1,3}/.exec(reference ?? '')?.[0];
  return letters ? [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1 : undefined;
}

/** Joins the runs of a cell or of a shared string, and leaves out the guides to their pronunciation. */
function runJoiner(): Required<XmlReader> & { take(): string } {
  let [joined, isText, isGuide] = ['', false, false];
  return {
    open: (name) => {
      isGuide ||= name === 'rPh';
      isText = name === 't' || name === 'v';
    },
    text: (text) => {
      if (isText && !isGuide) joined += text;
    },
    close: (name) => {
      isGuide &&= name !== 'rPh';
      isText = false;
    },
    take: () => {
      const text = unescaped(joined);
      joined = '';
      return text;
    },
  };
}

async function sharedStringsOf(entry: ZipEntry | undefined): Promise<string[]> {
  const strings: string[] = [];
  const runs = runJoiner();
  await readXml(entry, { ...runs, close: (name) => (name === 'si' ? strings.push(runs.take()) : runs.close(name)) });
  return strings;
}

async function* rowsOf(entry: ZipEntry, sharedAt: (index: number) => string): AsyncGenerator<string> {
  const [runs, writeRow] = [runJoiner(), rowWriter()];
  const lines: string[] = [];
  let cells: string[] = [];
  let [row, written, column, isShared, isAside, aside] = [0, 0, -1, false, false, ''];
  const reader: XmlReader = {
    open: (name, attributes) => {
      runs.open(name, attributes);
      // Formulas, and what a page has above and below it.
      isAside = /^(?:f|formula\d?|\w+(?:Header|Footer))$/.test(name);
      if (isAside) aside += ' ';
      else if (name === 'row') [row, column] = [Math.min(MAX_ROWS, Number(attributes.r) || row + 1), -1];
      else if (name === 'c') [column, isShared] = [columnOf(attributes.r) ?? column + 1, attributes.t === 's'];
    },
    text: (text) => {
      if (isAside) aside += text;
      else runs.text(text);
    },
    close: (name) => {
      runs.close(name);
      isAside = false;
      if (name === 'c') {
        const text = runs.take();
        if (text !== '') cells[column] = isShared ? sharedAt(Number(text)) : text;
      } else if ((name === 'row' || name === 'worksheet') && (cells.length > 0 || aside !== '')) {
        lines.push(`${'\n'.repeat(Math.max(0, row - written - 1))}${writeRow(cells)}${aside.replace(/\n/g, ' ')}\n`);
        [written, cells, aside] = [Math.max(row, written), [], ''];
      }
    },
  };
  for await (const _ of stepThrough(entry, reader)) yield* lines.splice(0);
}

/** By the path of each sheet's part. */
async function sheetNames(part: (name: string) => ZipEntry | undefined): Promise<Map<string, string>> {
  const byId = new Map<string | undefined, string | undefined>();
  const names = new Map<string, string>();
  await readXml(part('xl/workbook.xml'), { open: (tag, { id, name }) => tag === 'sheet' && byId.set(id, name) });
  await readXml(part('xl/_rels/workbook.xml.rels'), {
    open: (_, { Id, Target = '' }) => {
      const name = byId.get(Id);
      if (name) names.set(Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`, name);
    },
  });
  return names;
}

/** Resolves to the parts that it did not read. */
export async function readWorkbook(container: Container, entries: readonly ZipEntry[]): Promise<ZipEntry[]> {
  const part = (name: string): ZipEntry | undefined => entries.find((entry) => entry.name === name);
  const [names, shared] = [await sheetNames(part), await sharedStringsOf(part(SHARED_STRINGS))];
  const unused = [...shared];
  const sharedAt = (index: number): string => {
    if (index in shared) unused[index] = '';
    // Many cells can name one long string.
    container.budget.countBytes(shared[index]?.length ?? 0);
    return shared[index] ?? '';
  };
  for (const entry of entries) {
    const name = names.get(entry.name);
    if (name) await orDamaged(container, () => container.text(name, '.json', rowsOf(entry, sharedAt)));
  }
  if (unused.some(Boolean))
    await container.text(
      SHARED_STRINGS,
      '.txt',
      unused.map((text) => `${text}\n`),
    );
  return entries.filter((entry) => !names.has(entry.name) && entry !== part(SHARED_STRINGS));
}
