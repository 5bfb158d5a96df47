import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { places, sandbox } from '../../support/sandbox.js';
import { fakeTool, leftovers, oddToken, spyOn } from './stand-ins.js';

const CONTENTS = "Object.fromEntries(files.map((file) => [file, fs.readFileSync(file, 'utf8')]))";

it('shows a tool the text in scope and nothing else', async () => {
  const box = sandbox();
  box.commit({ '.gitignore': 'ignored\n', '.secretscan.toml': 'exclude = ["left-out", ".*"]', 'src/a.js': 'old' });
  box.write({
    ignored: 'x',
    'left-out': 'x',
    'image.png': Buffer.alloc(64),
    empty: '',
    'src/a.js': 'new',
    '../beyond': 'x',
  });
  symlinkSync('../beyond', join(box.dir, 'link'));
  const seen = spyOn(box, 'gitleaks', CONTENTS);
  await box.scan();
  expect(seen()).toEqual({ '0/link': '../beyond', '0/src/a.js': 'new' });
});

it('shows the index, not the disk', async () => {
  const box = sandbox();
  box.commit({ 'same.txt': 'same' });
  box.write({ 'a.txt': 'staged' });
  box.git('add', 'a.txt');
  box.write({ 'a.txt': 'on disk' });
  const seen = spyOn(box, 'gitleaks', CONTENTS);
  await box.scan(['--staged']);
  expect(seen()).toEqual({ '0/a.txt': 'staged' });
});

it('starts no tool to scan nothing', async () => {
  const box = sandbox();
  fakeTool(box, 'gitleaks', 'process.exit(1)');
  expect(await box.scan(['--staged'])).toMatchObject({
    verdict: 'PASS',
    scanners: [{}, { name: 'gitleaks', status: 'ok' }],
  });
});

it('keeps apart the versions of a path, also when a file becomes a folder', async () => {
  const box = sandbox();
  const commits = [box.commit({ a: `note: ${oddToken()}\n` }), box.commit({ a: `\nnote: ${oddToken()}\n` })];
  box.git('rm', '-q', 'a');
  commits.push(box.commit({ 'a/b': `note: ${oddToken()}\n` }), box.commit({}, `Subject\n\nnote: ${oddToken()}`));
  fakeTool(box, 'gitleaks');
  const { findings } = await box.scan(['--history']);
  expect(
    findings.map((finding) => `${places(finding)} ${commits.indexOf(finding.locations[0].commit)}`).sort(),
  ).toEqual(['(commit message):3 3', 'a/b:1 2', 'a:1 0', 'a:2 1']);
});

it('copies files whose names a tool would skip, obey or garble, and none outside its folder', async () => {
  const box = sandbox();
  const names = ['.gitleaksignore', '..', '.git', 'back\\slash', 'line\nbreak', 'é'.repeat(300), '-x', 'a!b'];
  const store = async (args, input) => (await box.exec('git', args, { input })).stdout.trim();
  const blobs = await Promise.all(names.map(() => store(['hash-object', '-w', '--stdin'], `note: ${oddToken()}\n`)));
  let tree = await store(['mktree', '-z'], names.map((name, at) => `100644 blob ${blobs[at]}\t${name}\0`).join(''));
  for (let depth = 0; depth < 3; depth++) tree = await store(['mktree'], `040000 tree ${tree}\t..\n`);
  box.git('update-ref', 'refs/heads/odd', box.git('commit-tree', '-m', 'Odd', tree));
  const seen = spyOn(box, 'gitleaks', 'files');
  const report = await box.scan(['--history']);
  expect(report.findings.map(({ locations }) => locations[0].path).sort()).toEqual(
    names.map((name) => `../../../${name}`).sort(),
  );
  expect(seen().filter((file) => /\/\.\.?\/|\/\.git|[\\\n]/.test(file))).toEqual([]);
  expect(leftovers(box)).toEqual([]);
});

it.each([
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['a mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
])('places a hit in a file saved with %s', async (_, save) => {
  const box = sandbox();
  box.write({ 'a.txt': save(`café\n\nnote: ${oddToken()}\n`) });
  fakeTool(
    box,
    'detect-secrets',
    "new TextDecoder('utf-8', { fatal: true }).decode(fs.readFileSync(files[0])); report(odd)",
  );
  expect(await box.scan()).toMatchObject({ complete: true, findings: [{ locations: [{ line: 3, column: 7 }] }] });
});

it('places hits all through a file that is read in chunks', async () => {
  const box = sandbox();
  const lines = Array.from({ length: 40_000 }, (_, at) =>
    at % 500 === 0 ? `note: ${oddToken()}` : 'plain é words '.repeat(6),
  );
  box.write({ 'a.txt': lines.join('\n') });
  fakeTool(box, 'gitleaks');
  const { findings, complete } = await box.scan();
  expect(complete).toBe(true);
  expect(findings.flatMap(places).sort()).toEqual(
    Array.from({ length: 80 }, (_, at) => `a.txt:${at * 500 + 1}`).sort(),
  );
});

it('carries hits to worker threads', async () => {
  const box = sandbox();
  const files = Array.from({ length: 4200 }, (_, at) => [`f/${at}`, at % 100 === 0 ? `note: ${oddToken()}` : 'words']);
  box.write(Object.fromEntries(files));
  fakeTool(box, 'gitleaks');
  expect((await box.scan()).findings).toHaveLength(42);
});

it('copies a large history in parts, and keeps the hits of each', async () => {
  const box = sandbox();
  const large = `note: ${oddToken()}\n${`${'plain words '.repeat(99)}\n`.repeat(4000)}`;
  box.commit({ large });
  const blob = box.git('rev-parse', 'HEAD:large');
  const entries = Array.from({ length: 60 }, (_, at) => `100644 ${blob}\tcopy-${at}\n`);
  await box.exec('git', ['update-index', '--index-info'], { input: entries.join('') });
  box.git('commit', '-q', '-m', 'Copies');
  box.write(Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`small-${at}`, `note: ${oddToken()}\n`])));
  box.commit();
  fakeTool(box, 'gitleaks', `fs.appendFileSync('${box.root}/runs', 'x'); report(odd)`);
  expect((await box.scan(['--history'])).findings).toHaveLength(41);
  expect(box.read('../runs')).toBe('xx');
});
