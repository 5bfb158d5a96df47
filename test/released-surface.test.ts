/** What version 0.1.0 offered to programs and stored for users. Things may be added, but none of these may go. */
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createProgram } from '../src/cli/program.js';
import { files, KEY } from './fixtures/v1/files.js';
import { seeded } from './support/random.js';
import { withRemote } from './support/remote.js';
import { BINARY, PROJECT, sandbox } from './support/sandbox.js';

const fixture = (name) => readFileSync(join(PROJECT, 'test/fixtures/v1', name), 'utf8');
const surface = JSON.parse(fixture('surface.json'));
const missing = (released, present) => released.filter((name) => !present.includes(name));

/** Each field's path and type, such as `.findings[].id: string`. */
function fieldsOf(value, path = '') {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== 'object' || value === null) return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => fieldsOf(item, `${path}.${key}`));
}

it.each(Object.entries(surface.commands))('keeps the flags and choices of "secretscan %s"', (name, released) => {
  const words = name.split(' ').filter(Boolean);
  const command = words.reduce((parent, word) => parent.commands.find((it) => it.name() === word), createProgram());
  const flags = command.options.map(({ long, required }) => (required ? `${long} <` : long));
  const choices = [...command.options, ...command.registeredArguments].flatMap(({ argChoices }) => argChoices ?? []);
  expect(missing(released.flags, ['--help', ...flags])).toEqual([]);
  expect(missing(released.choices, choices)).toEqual([]);
});

it.each(Object.entries(surface.exports))('keeps the exports of %s', async (entry, released) => {
  const script = `console.log(JSON.stringify(Object.keys(await import('${PROJECT}dist/${entry}.js'))))`;
  const { stdout } = await sandbox({ git: false }).exec('node', ['--input-type=module', '-e', script]);
  expect(missing(released, JSON.parse(stdout))).toEqual([]);
});

it('keeps the JSON fields, and the id and fingerprint of each finding', async () => {
  const box = sandbox();
  box.commit(files());
  const released = JSON.parse(fixture('state.json'));
  const report = await box.scan([], { env: { SECRETSCAN_KEY: KEY } });
  const identities = ({ findings }) =>
    findings.map(({ id, fingerprint, preview }) => [id, fingerprint, preview]).sort();
  // The lenses split on a password in the docs, so its finding has moves.
  box.commit({ 'docs/db.md': `postgres://app:${seeded('moves').password()}@db.acme.io/shop\n` });
  expect(
    missing(
      [...new Set(fieldsOf(released))],
      [report, await box.scan()].flatMap((it) => fieldsOf(it)),
    ),
  ).toEqual([]);
  expect([identities(report), report.keyId, report.code]).toEqual([identities(released), released.keyId, 3]);
});

it('serves a hook that the release installed, and can take it out', async () => {
  const box = await withRemote({ files: { 'a.txt': 'a\n' }, install: false });
  const script = fixture('pre-push.txt')
    .replaceAll('NODE', `'${process.execPath}'`)
    .replaceAll(' SCRIPT', ` '${BINARY}'`);
  writeFileSync(join(box.dir, '.git/hooks/pre-push'), script, { mode: 0o755 });
  box.commit({ 'b.txt': 'b\n' });
  await box.expectPushed();
  box.commit({ 'ci.txt': `${seeded('released hook').githubToken()}\n` });
  await box.expectBlocked();
  await box.run(['hook', 'uninstall']);
  expect((await box.push()).code).toBe(0);
});

// test/commands/stored-files.test.ts proves that they still open.
it.each([
  ['state.json', '3ad1a6c38cd0b297'],
  ['waivers.toml', 'a4f44fbaf7ee9d8a'],
])('holds %s as the release wrote it', (name, digest) => {
  expect(createHash('sha256').update(fixture(name)).digest('hex').slice(0, 16)).toBe(digest);
});
