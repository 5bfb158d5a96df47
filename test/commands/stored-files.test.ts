/** The files that outlive a run: they stay readable, a bad one is never lost, and runs can overlap. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { files, KEY } from '../fixtures/v1/files.js';
import { seeded } from '../support/random.js';
import { PROJECT, sandbox } from '../support/sandbox.js';
import { baseline, statuses, tokenFile, WAIVER_FILE, waive, waiversOf } from '../support/waivers.js';

const random = seeded('stored files');
const fixture = (name) => readFileSync(join(PROJECT, 'test/fixtures/v1', name), 'utf8');
const [STATE, WAIVERS] = [fixture('state.json'), fixture('waivers.toml')];
const SCAN = ['--backend', 'offline', '--fail-on', 'never', 'scan'];

describe('version 1', () => {
  it.each([
    ['as written', (text) => text],
    ['with a mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['as UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('files are read %s', async (_, save) => {
    const box = sandbox();
    box.commit({ ...files(), '../state.json': save(STATE) });
    box.commit({ 'deploy.js': '' });
    const { prior } = await box.scan(['--prior', '../state.json'], { env: { SECRETSCAN_KEY: KEY } });
    expect(prior.map(({ status }) => status)).toEqual(['FIXED', 'STILL_OPEN', 'STILL_OPEN', 'STILL_OPEN']);

    box.commit({ ...files(), [WAIVER_FILE]: save(WAIVERS) });
    expect(await box.scan()).toMatchObject({
      verdict: 'PASS',
      suppressions: { waivedSecrets: 4, waivedFiles: 2, staleWaivers: [] },
    });
  });

  it('waivers are written again byte for byte', async () => {
    const box = sandbox();
    box.commit({ ...files(), [WAIVER_FILE]: `${WAIVERS}\n# A comment.\n` });
    await box.run(['waive', '--prune']);
    expect(box.read(WAIVER_FILE)).toBe(WAIVERS);
  });
});

it.each([
  ['empty', '', 'it is empty'],
  ['cut short', STATE.slice(0, 500), 'not valid JSON'],
  ["another program's", '{ "version": 4, "resources": [] }', 'did not write it'],
  ['null', 'null', 'did not write it'],
  ['newer', STATE.replace('"schemaVersion": 1', '"schemaVersion": 2'), 'from a newer secretscan'],
])('refuses a state file that is %s, and keeps it', async (_, text, cause) => {
  const box = sandbox();
  box.write({ 'runs/state.json': text });
  for (const args of [SCAN, [...SCAN, '--prior', 'runs', '--out', 'other'], ['waive', '--all', '--reason', 'x']]) {
    const { code, stderr } = await box.run(args);
    expect([code, stderr]).toEqual([4, expect.stringMatching(new RegExp(`runs/state\\.json.*${cause}`))]);
  }
  expect([box.read('runs/state.json'), readdirSync(join(box.dir, 'runs'))]).toEqual([text, ['state.json']]);
});

it('replaces a large state file, unless it is cut short or newer', async () => {
  const box = sandbox();
  box.write({ 'a.txt': Array.from({ length: 600 }, () => `${random.githubToken()}\n`).join('') });
  await box.run(SCAN);
  const state = box.read('runs/state.json');
  expect(state.length).toBeGreaterThan(2 ** 20);
  expect((await box.run(SCAN)).code).toBe(0);
  const newer = state.replace('"schemaVersion": 1', '"schemaVersion": 10');
  for (const text of [state.slice(0, -2), state.slice(0, state.lastIndexOf(',\n') + 2), newer]) {
    box.write({ 'runs/state.json': text });
    expect((await box.run(SCAN)).code).toBe(4);
  }
});

it('names the key at fault in a prior, and a prior that is not there', async () => {
  const box = sandbox();
  box.write({ 'runs/state.json': STATE.replace('"CONFIRMED"', '"OPEN"') });
  expect(await box.run([...SCAN, '--prior', 'runs'])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('findings[1].status'),
  });
  for (const path of ['nosuch', 'runs/state.json/x']) {
    expect(await box.run([...SCAN, '--prior', path])).toMatchObject({
      code: 4,
      stderr: expect.stringContaining(`cannot read the state file ${path}`),
    });
  }
});

it.each([
  ['empty', '', "missing key 'version'"],
  ['cut short', WAIVERS.slice(0, -20), 'not valid TOML'],
  ['in conflict', `${WAIVERS}<<<<<<< HEAD\n`, 'merge conflict'],
  ["another program's", 'version = 1\n[allowlist]\n', "unknown key 'allowlist'"],
  ['without a reason', WAIVERS.replace(/reason = .*/, 'reason = ""'), 'give a reason'],
  ['newer', 'version = 2\nnovelty = true\n', 'from a newer secretscan'],
])('refuses a waiver file that is %s, and keeps it', async (_, text, cause) => {
  const box = sandbox();
  box.write({ 'a.js': tokenFile(random.githubToken()), [WAIVER_FILE]: text });
  expect((await box.scan(['--strict'])).verdict).toBe('BLOCK');
  for (const args of [SCAN, ['waive', '--all', '--reason', 'x'], ['waive', '--prune']]) {
    const { code, stderr } = await box.run(args);
    expect([code, stderr]).toEqual([4, expect.stringMatching(new RegExp(`${WAIVER_FILE}.*${cause}`))]);
  }
  expect(box.read(WAIVER_FILE)).toBe(text);
});

it('loses no waiver and no report when runs overlap', async () => {
  const box = sandbox();
  box.commit({ 'a.js': Array.from({ length: 6 }, () => tokenFile(random.githubToken())).join('') });
  const { raised } = await box.scan();
  await Promise.all([...raised.map(({ id }) => waive(box, id)), box.scan(['--prior', 'runs']), box.scan()]);
  expect(statuses(await box.scan(['--prior', 'runs']))).toEqual(Array(6).fill('WAIVED'));
  expect(box.git('status', '--short')).toBe(`?? ${WAIVER_FILE}`);
});

it('waits for a lock, and names one that was left behind', async () => {
  const box = sandbox();
  box.write({ 'a.js': tokenFile(random.githubToken()), [`${WAIVER_FILE}.lock`]: '' });
  await box.scan();
  expect(await box.run(['waive', '--all', '--reason', 'x'])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining(`${WAIVER_FILE}.lock`),
  });
});

it("keeps two branches' waivers when their entries are put together", async () => {
  const [ours, theirs] = [sandbox(), sandbox()];
  for (const box of [ours, theirs]) {
    box.commit({ 'a.js': tokenFile(random.githubToken()) });
    await baseline(box);
  }
  const entries = theirs.read(WAIVER_FILE).replace(/^[\s\S]*?version = 1\n/, '');
  ours.commit({ 'b.js': theirs.read('a.js'), [WAIVER_FILE]: ours.read(WAIVER_FILE) + entries });
  expect([waiversOf(ours).length, statuses(await ours.scan())]).toEqual([2, ['WAIVED', 'WAIVED']]);
});
