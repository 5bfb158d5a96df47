// Searching only what changed must give what a search of each version alone gives.
import { expect, it } from 'vitest';
import { Deduplicator } from '../../../../src/scanners/collect/dedup.js';
import { Contenders } from '../../../../src/scanners/collect/primaries.js';
import { SourceCollector } from '../../../../src/scanners/collect/source-collector.js';
import { Engine } from '../../../../src/scanners/engine/engine.js';
import { LastFile } from '../../../../src/scanners/engine/versions/last-file.js';
import { BUILTIN_RULES } from '../../../../src/scanners/rules/index.js';
import { Chunker } from '../../../../src/scanners/sources/read/chunker.js';
import { cardNumber } from '../../../support/personal.js';
import { seeded } from '../../../support/random.js';
import { expand } from '../../../support/templates.js';

const random = seeded('versions');
const detector = new Engine(BUILTIN_RULES);
const templates = BUILTIN_RULES.flatMap(({ examples, nearMisses }) => [...examples, ...nearMisses]);
const pick = (items) => items[random.int(items.length)];
const times = (count, make) => Array.from({ length: count }, make).join('');
const filler = (lines) =>
  times(lines, () => `${pick(['token', 'key', 'it', 'of'])} = f(x) + ${random.int(1e9)} + ${random.int(1e9)}\n`);
const sample = () => expand(pick(templates), random.int(1e9));
const wrapped = (text) => btoa(text).replace(/.{64}/g, '$&\n');

/** The candidates and counts of a history of one file. */
function search(texts, path, { together, contenders = new Contenders(), order = [...texts.keys()] }) {
  const deduplicator = new Deduplicator(true);
  const lastFile = new LastFile();
  const outcomes = [];
  let repeats = 0;
  for (const index of order) {
    const text = texts[index];
    const place = { kind: 'blob', path, commit: `c${index}`, ...(index === texts.length - 1 && { inHead: true }) };
    const tools = { detector, isHistory: true, lastFile: together ? lastFile : new LastFile() };
    const source = new SourceCollector({ kind: 'blob', oid: '', places: [place] }, [], tools);
    const chunker = new Chunker((chunk) =>
      source.add(chunk, chunk.bytes.toString('latin1'), (it) => contenders.admit(it, index)),
    );
    const bytes = Buffer.from(text);
    for (let at = 0; at < bytes.length; at += 65_536)
      chunker.push(bytes.subarray(at, at + 65_536), at + 65_536 >= bytes.length);
    const result = source.finish('read', chunker);
    deduplicator.add(result.occurrences, index);
    outcomes.push(`${result.outcome} ${result.occurrences.length + result.repeats}`);
    repeats += result.repeats;
  }
  return { repeats, found: { outcomes, candidates: deduplicator.candidates() } };
}

function expectSameAsAlone(texts, path = 'a.txt') {
  const { found, repeats } = search(texts, path, { together: true });
  expect(found).toEqual(search(texts, path, { together: false }).found);
  return { ...found, repeats };
}

function editedHistory(start, versions) {
  const edits = [
    () => '',
    sample,
    () => '\n',
    () => random.chars(1),
    () => filler(3),
    () => '"""',
    () => ' # secretscan:allow',
  ];
  const texts = [start];
  while (texts.length < versions) {
    let text = texts.at(-1);
    for (let count = 1 + random.int(3); count > 0; count--) {
      const at = pick([0, text.length, ...Array(8).fill(random.int(text.length))]);
      text = text.slice(0, at) + pick(edits)() + text.slice(at + pick([0, 1, random.int(300), random.int(3000)]));
    }
    texts.push(text + (text.length < start.length / 2 ? start : ''));
  }
  return texts;
}

it.each(['a.txt', 'a.py', 'a.yaml'])('finds the same through random edits of %s', (path) => {
  const part = () =>
    pick([sample, sample, () => wrapped(`${filler(20)}${sample()}\n`), () => encodeURIComponent(sample())])();
  const start = times(40, () => `${filler(random.int(80))}${part()}${pick(['\n', '\r\n', ' '])}`);
  const { candidates, repeats } = expectSameAsAlone(editedHistory(start, 150), path);
  expect(candidates.length).toBeGreaterThan(20);
  expect(repeats).toBeGreaterThan(100);
});

it('finds the same in a file of several chunks', () => {
  const start = times(200, () => `${filler(350)}password = "${random.password()}"\n`);
  expect(expectSameAsAlone(editedHistory(start, 5)).repeats).toBeGreaterThan(300);
});

it("finds each rule's example when any one line of it arrives last", () => {
  const [above, below] = [filler(60), filler(60)];
  for (const template of BUILTIN_RULES.flatMap(({ examples }) => examples)) {
    const lines = expand(template).split('\n');
    for (const missing of lines.keys()) {
      const [without, whole] = [lines.toSpliced(missing, 1), lines].map((it) => `${above}${it.join('\n')}\n${below}`);
      expectSameAsAlone([without, whole, without]);
    }
  }
});

const rows = (count, row) => times(count, () => `${row(random.int(1e9))}\n`);
const keyLines = wrapped(random.bytes(2400).toString('latin1'));
const [card, password, token] = [cardNumber(random), random.password(), random.githubToken()];
const cards = rows(150, (id) => `${id},${cardNumber(random)}`);
const inserted = `INSERT INTO users (id, password) VALUES\n${rows(150, (id) => `(${id}, NULL),`)}`;
const manifest = `kind: Secret\ndata:\n${rows(150, (id) => `  user${id}: app`)}`;
const farRow = `${rows(300, (id) => `(${id}, NULL),`)}(7, '${password}');\n`;
const longValue = random.chars(3000);
const statement = `${rows(11, (id) => `  select ${id} from some_table or else`)}  password=hunter2x\n`;
const docstring = `${rows(60, (id) => `    Some words on ${id}.`)}    password = "${password}"\n`;

it.each([
  ['a row far below its heading', `id,card_number\n${cards}`, `id,card_number\n${cards}7,${card}\n`],
  ['an inserted row', inserted, `${inserted}(7, '${password}');\n`],
  [
    'a column that is renamed',
    `INSERT INTO t (id, secret) VALUES\n${farRow}`,
    `INSERT INTO t (id, api_key) VALUES\n${farRow}`,
  ],
  ['an entry of a manifest', manifest, `${manifest}  billing: ${password}\n`],
  [
    'the last line of a key',
    `-----BEGIN PRIVATE KEY-----\n${keyLines}`,
    `-----BEGIN PRIVATE KEY-----\n${keyLines}${random.chars(64)}\n`,
  ],
  ['the end of wrapped base64', wrapped(manifest), wrapped(`${manifest}  billing: ${password}\n`)],
  [
    'the tag that closes a long value',
    `<password>\n${longValue}\n<other>\n`,
    `<password>\n${longValue}\n</password>\n`,
  ],
  ['the string that a line is in', `query(\n${statement}`, `query("""\n${statement}`],
  ['a docstring that ends', `def f():\n    """\n${docstring}`, `def f():\n    """A."""\n${docstring}`],
])('notices an edit far from the anchor: %s', (_, older, newer) => {
  const [above, below] = [filler(200), `\n\n${filler(200)}`];
  const [before, after] = [older, newer].map((text) => above + text + below);
  const { candidates } = expectSameAsAlone([before, after, above], 'a.py');
  expect(candidates.filter(({ primary }) => primary.place.commit === 'c1')).not.toEqual([]);
});

it('joins base64 with a next line that is new, wherever the shared text ends', () => {
  const [first, second] = wrapped(`Some words and then some more: ${token}`).split('\n');
  const [above, below] = [filler(30), filler(30)];
  for (let padding = 0; padding < 300; padding++) {
    const texts = ['next: x', second].map((line) => `${above}${first}\n${line}\n${below}`);
    const { candidates } = expectSameAsAlone(texts.map((text) => ' '.repeat(padding) + text));
    expect(candidates.map(({ primary }) => primary.value)).toContain(token);
  }
});

it('gives each candidate the surroundings that it would have if those of every occurrence were read', () => {
  const texts = editedHistory(
    times(25, () => `${filler(2)}${sample()}\n`),
    12,
  );
  const everyOne = search(texts, 'a.py', { contenders: { admit: () => true } }).found.candidates;
  expect(everyOne.length).toBeGreaterThan(10);
  for (const order of [[...texts.keys()], [...texts.keys()].reverse()])
    expect(search(texts, 'a.py', { order }).found.candidates).toEqual(everyOne);
});

it('gathers the same candidates in whatever order the sources are searched', () => {
  const values = Array.from({ length: 6 }, () => random.password());
  const results = Array.from({ length: 60 }, (_, index) => {
    const places = [{ kind: 'blob', path: pick(['a.env', 'b.env', 'test/c.env']), commit: `c${index}` }];
    const source = new SourceCollector({ kind: 'blob', oid: '', places }, [], { detector, lastFile: new LastFile() });
    const text = times(3, () => `${pick(['password', 'api_key'])}=${pick(values)}\n`);
    const chunker = new Chunker((chunk) => source.add(chunk, text));
    chunker.push(Buffer.from(text), true);
    return [source.finish('read', chunker).occurrences, index];
  });
  const gather = (ordered) => {
    const deduplicator = new Deduplicator(true);
    for (const result of ordered) deduplicator.add(...result);
    return deduplicator.candidates();
  };
  expect(gather(results)).toHaveLength(values.length);
  expect(gather(results.toReversed())).toEqual(gather(results));
});
