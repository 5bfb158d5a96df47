// Tuning must change no finding: the fast path is compared with a plain run of every rule over the whole text.
import { expect, it } from 'vitest';
import { Engine } from '../../../src/scanners/engine/engine.js';
import { compilePattern, hitsOfMatch } from '../../../src/scanners/engine/match-rule.js';
import { resolveOverlaps } from '../../../src/scanners/engine/overlaps.js';
import { BUILTIN_RULES } from '../../../src/scanners/rules/index.js';
import { Chunker } from '../../../src/scanners/sources/read/chunker.js';
import { seeded } from '../../support/random.js';
import { sandbox } from '../../support/sandbox.js';
import { expand } from '../../support/templates.js';

/** A generic rule's anchors are its vocabulary, and its pattern does not repeat them. Other patterns stand alone. */
const isInVocabulary = ({ kind, anchors, lead = 0 }, { input, index }) =>
  kind !== 'generic' ||
  anchors.some((anchor) =>
    input
      .slice(index, index + lead + anchor.length)
      .toLowerCase()
      .includes(anchor.toLowerCase()),
  );

const PATTERNS = BUILTIN_RULES.map((rule) => [rule, compilePattern(rule, 'g')]);

class PlainEngine extends Engine {
  matchRules({ text, path }) {
    return PATTERNS.flatMap(([rule, pattern]) => {
      const hits = [];
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
        const found = isInVocabulary(rule, match) ? hitsOfMatch(rule, match, path, false) : [];
        hits.push(...found);
        pattern.lastIndex = match.index + (found.length > 0 ? Math.max(1, match[0].length) : 1);
      }
      return hits;
    });
  }
}

const random = seeded('fast-path');
const [fast, plain] = [new Engine(BUILTIN_RULES), new PlainEngine([])];
const templates = BUILTIN_RULES.flatMap(({ examples, nearMisses }) => [...examples, ...nearMisses]);
const pick = (items) => items[random.int(items.length)];
const sample = () => expand(pick(templates), random.int(1e9));
const encoded = () => Buffer.from(`value ${sample()}`).toString(pick(['base64', 'hex']));
const mixture = (parts) =>
  Array.from(
    { length: parts },
    () => (random.int(8) ? sample() : encoded()) + pick(['\n', '\n', '\r\n', ' ', '", "', ' é\n']),
  ).join('');
const summarise = (hits, offset = 0) =>
  hits.map(({ rule, start, end, value }) => `${start + offset}-${end + offset} ${rule.id} ${value}`).sort();

it("matches each rule's examples alone as a plain run does", () => {
  for (const template of templates) {
    const bytes = Buffer.from(expand(template));
    expect(summarise(fast.match(bytes)), template).toEqual(summarise(plain.match(bytes)));
  }
});

it('matches as a plain run does across chunk edges', () => {
  const whole = Buffer.from(mixture(30_000));
  const chunked = [];
  let [offset, chunks] = [0, 0];
  const chunker = new Chunker(({ bytes, ownStart, ownEnd }) => {
    const own = fast.match(bytes, 'a.txt').filter(({ start }) => start >= ownStart && start < ownEnd);
    chunked.push(summarise(own, offset - ownStart));
    offset += ownEnd - ownStart;
    chunks++;
    return true;
  });
  for (let at = 0; at < whole.length; at += 70_001)
    chunker.push(whole.subarray(at, at + 70_001), at + 70_001 >= whole.length);
  expect(chunks).toBeGreaterThan(1);
  expect(chunked.flat().sort()).toEqual(summarise(plain.match(whole, 'a.txt')));
});

it('reports what a plain run finds when workers share the files, from the disk and from git', async () => {
  const box = sandbox();
  const tokens = (count) =>
    Array.from({ length: count }, () => `é ${random.githubToken()}${pick(['\n', ' '])}`).join('');
  const files = Object.fromEntries(
    Array.from({ length: 4200 }, (_, index) => [
      `d${index % 40}/f${index}.txt`,
      index % 9 ? `text ${index}\n` : tokens(1),
    ]),
  );
  const token = random.githubToken();
  files['large.txt'] = `é ${token}\n`.repeat(30_000) + `é ${token} `.repeat(30_000);
  box.commit(files);
  const expected = Object.entries(files).flatMap(([path, text]) => {
    const bytes = Buffer.from(text);
    let [line, column, at] = [1, 1, 0];
    return resolveOverlaps(plain.match(bytes, path)).map(({ hit }) => {
      for (const character of bytes.toString('utf8', at, hit.start))
        [line, column] = character === '\n' ? [line + 1, 1] : [line, column + 1];
      at = hit.start;
      return `${path}:${line}:${column}`;
    });
  });
  for (const scope of [[], ['--history']]) {
    const { findings } = await box.scan(scope, box.withCores(4));
    const found = findings.flatMap(({ locations }) =>
      locations.map(({ path, line, column }) => `${path}:${line}:${column}`),
    );
    expect(found.sort()).toEqual(expected.toSorted());
  }
});

it('reports the same history however many threads and git processes share it', async () => {
  const box = sandbox();
  const files = Array.from({ length: 5 }, () =>
    Array.from({ length: 300 }, () => `token = f(x) + ${random.int(1e9)}\n`),
  );
  const added = new Map();
  const stream = Array.from({ length: 2100 }, (_, commit) => {
    const file = random.int(files.length);
    const isLeak = commit % 50 === 25;
    files[file][random.int(300)] = isLeak ? `password = "${random.password()}"\n` : `key = f(x) + ${commit}\n`;
    if (isLeak) added.set(commit, `f${file}.py`);
    const text = files[file].join('');
    const header = `commit refs/heads/main\ncommitter T <t@example.com> ${1e9 + commit} +0000\ndata 0\n`;
    return `${header}M 644 inline f${file}.py\ndata ${text.length}\n${text}\n`;
  });
  await box.exec('git', ['fast-import', '--quiet'], { input: stream.join('') });
  const commits = box.git('rev-list', '--reverse', 'main').split('\n');

  const [alone, shared] = [
    await box.scan(['--history'], box.withCores(1)),
    await box.scan(['--history'], box.withCores(6)),
  ];
  const firsts = alone.findings.map(
    ({ locations }) =>
      locations.map(({ commit, path }) => [commits.indexOf(commit), path]).sort(([a], [b]) => a - b)[0],
  );
  expect(new Map(firsts)).toEqual(added);
  expect(shared.findings).toEqual(alone.findings);
  expect(shared.scanners[0].hits).toBe(alone.scanners[0].hits);
});
