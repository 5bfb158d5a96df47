/** An SQLite database. Each table is a member, and a line is a row. */
import { isUtf8 } from 'node:buffer';
import initSqlJs, { type Database, type SqlValue } from 'sql.js/dist/sql-wasm-inline.js';
import { MAX_HELD_BYTES } from '../../../../domain/limits.js';
import { Bytes } from '../bytes.js';
import { textRuns } from '../compiled.js';
import { type Container, orDamaged, type Reader } from '../container.js';
import { formatOf } from '../format.js';
import { writeRow } from './rows.js';

/** Views, virtual tables and computed columns are left out: they store nothing, and would run the file's own SQL. */
const TABLES = `SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0`;
const columnsQuery = (table: string): string =>
  `SELECT name FROM pragma_table_xinfo('${table.replaceAll("'", "''")}') WHERE hidden <> 2`;
/** The two bytes that say which journal a database uses. With these values, it is read without its write-ahead log. */
const [JOURNAL_AT, ROLLBACK_JOURNAL] = [18, [1, 1]];

let engine: ReturnType<typeof initSqlJs> | undefined;

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

function* query(database: Database, sql: string): Generator<SqlValue[]> {
  const statement = database.prepare(sql);
  try {
    while (statement.step()) yield statement.get();
  } finally {
    statement.free();
  }
}

async function readTable(container: Container, database: Database, table: string): Promise<void> {
  const columns = [...query(database, columnsQuery(table))].map(String);
  const stored: [name: string, file: Buffer][] = [];
  function* lines(): Generator<string> {
    let number = 0;
    for (const row of query(database, `SELECT ${columns.map(quoted).join(', ')} FROM ${quoted(table)}`)) {
      number++;
      const cells = row.map((value, index) => {
        if (!(value instanceof Uint8Array)) return value?.toString();
        const blob = Buffer.from(value.buffer, value.byteOffset, value.length);
        if (!formatOf(blob)) return isUtf8(blob) ? blob.toString() : undefined;
        stored.push([`${table}/${columns[index]}/${number}`, blob]);
        return undefined;
      });
      yield `${writeRow(cells, columns)}\n`;
    }
  }
  await container.text(table, '.json', lines());
  for (const [name, file] of stored) await container.member(name, Bytes.of(file));
}

export const readSqlite: Reader = async (container) => {
  const file = await container.bytes.peekAll(MAX_HELD_BYTES);
  if (!file) container.skip('too-large-to-open');
  else {
    engine ??= initSqlJs();
    const copy = new Uint8Array(file);
    const { Database } = await engine;
    await orDamaged(container, async () => {
      copy.set(ROLLBACK_JOURNAL, JOURNAL_AT);
      const database = new Database(copy);
      try {
        for (const table of [...query(database, TABLES)].map(String)) {
          await orDamaged(container, () => readTable(container, database, table));
        }
      } finally {
        database.close();
      }
    });
  }
  await container.leftovers('(outside the tables)', textRuns(container.bytes));
};
