import { describe, expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { sandbox } from '../support/sandbox.js';
import { runTyping } from '../support/typing.js';
import { passwordFile, tokenFile, WAIVER_FILE, waive, waiversOf } from '../support/waivers.js';

const random = seeded('waive-choice');
const leak = () => tokenFile(random.githubToken());
const openPaths = ({ raised }) =>
  raised
    .filter(({ status }) => status !== 'WAIVED')
    .map(({ locations }) => locations[0].path)
    .sort();

it('takes under --all only what blocks or warns, and a fixture only as a fixture', async () => {
  const box = sandbox();
  const [fixture, unseen, real] = [leak(), `password = "${random.password()}"\n`, leak()];
  box.commit({ 'test/a.js': fixture, 'test/b.py': unseen, 'src/c.js': real });
  expect((await box.scan()).raised.map(({ severity }) => severity)).toEqual(['P0', 'P0', 'P3']);
  // What is pasted after the scan was not seen.
  box.write({ 'config/production.js': fixture });
  expect((await waive(box, '--all')).stdout).toContain('1 holds only in tests');
  expect(
    waiversOf(box)
      .map(({ fixture }) => fixture)
      .sort(),
  ).toEqual([true, undefined]);
  box.commit({ 'deploy/d.js': real, 'config/production.py': unseen });
  const { stderr } = await box.run(['--backend', 'offline', 'scan']);
  expect(stderr).toContain('where its waiver does not hold');
  expect(openPaths(await box.scan())).toEqual(['config/production.js', 'config/production.py']);

  box.write({ 'config/production.py': '', 'config/production.js': '', 'docs/e.md': fixture });
  expect((await box.scan()).verdict).toBe('PASS');
  box.write({ 'config/production.js': fixture, [WAIVER_FILE]: box.read(WAIVER_FILE).replace('fixture = true\n', '') });
  expect((await box.scan()).verdict).toBe('PASS');
});

it('accepts a folder of keys by --path, and neither a copy outside it nor a new key', async () => {
  const box = sandbox();
  const key = random.ed25519Pem();
  box.commit({ 'app/certs/a.pem': key, 'app/certs/old/b.key': random.ed25519Pem(), 'app/c.js': leak() });
  box.git('checkout', '-q', '-b', 'feature');
  await box.scan(['--target', 'app']);
  expect((await box.run(['waive', '--path', 'nosuch', '--reason', 'x'])).stderr).toContain(
    'nothing that blocks or warns',
  );
  expect((await waive(box, '--path', 'certs/**')).stdout).toContain('Merge the waiver file into main first');
  const failing = ({ checks }) => checks.flatMap(({ paths }) => paths).sort();
  const before = await box.scan();
  expect([openPaths(before), failing(before)]).toEqual([['app/c.js'], []]);
  box.commit({ 'a.pem': key, 'app/certs/new.pem': random.ed25519Pem() });
  const after = await box.scan();
  expect([openPaths(after), failing(after)]).toEqual([
    ['a.pem', 'app/c.js', 'app/certs/new.pem'],
    ['a.pem', 'app/certs/new.pem'],
  ]);
});

describe('--from', () => {
  const marksOf = ({ keyId, raised }) =>
    JSON.stringify({
      keyId,
      marks: raised.map(({ id, fingerprint }, at) => ({
        id,
        fingerprint,
        decision: at ? 'harmless' : 'rotated',
        reason: `No. ${at}`,
      })),
    });

  it('follows each value, and never an id that has passed to another secret', async () => {
    const box = sandbox();
    const password = () => passwordFile(random.password());
    box.write({ 'a.toml': password(), 'b.toml': password(), 'c.toml': password() });
    const first = await box.scan();
    box.write({
      '../marks.json': `\ufeff${marksOf(first)}`,
      'b.toml': password(),
      'c.toml': '',
      'd.toml': box.read('c.toml'),
    });
    const second = await box.scan();
    expect(second.raised[1].id).toBe(first.raised[1].id);
    const { stdout } = await box.run(['waive', '--from', '../marks.json']);
    expect(stdout).toContain(`The mark on ${first.raised[1].id} was not applied`);
    expect(stdout).not.toContain('base branch');
    expect(waiversOf(box).map(({ path, reason, rotated }) => [path, reason, rotated])).toEqual([
      ['a.toml', 'No. 0', true],
      ['d.toml', 'No. 2', undefined],
    ]);
  });

  it('needs no report, but the same key, and a sound file', async () => {
    const box = sandbox();
    box.write({ 'a.toml': passwordFile(random.password()) });
    const env = { SECRETSCAN_KEY: 'of CI' };
    box.write({
      '../marks.json': marksOf(await box.scan(['--out', '../out'], { env })),
      '../bad.json': '{"keyId":"ab"}',
    });
    const from = (file, ...more) => ['waive', '--from', `../${file}.json`, ...more];
    expect(await box.run(from('marks', '--out', '../out'))).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('another key'),
    });
    expect(await box.run(from('bad'))).toMatchObject({
      code: 4,
      stderr: expect.stringContaining("missing key 'marks'"),
    });
    expect((await box.run(from('marks'), { env })).code).toBe(0);
    expect((await box.scan()).verdict).toBe('PASS');
  });
});

it('asks about each finding on a terminal', async () => {
  const box = sandbox();
  box.write({ 'a.js': leak(), 'b.js': leak(), 'c.js': leak(), 'd.js': leak(), 'e.js': leak() });
  await box.scan();
  expect((await box.run(['waive'])).stderr).toContain('on a terminal');
  const { stdout } = await runTyping(box, ['waive'], ['h', '', 'A sample', '', 'what?', 'R', '', 'q']);
  expect(stdout).toContain('(4 of 5) BLOCK d.js:1');
  expect(waiversOf(box).map(({ path, reason, rotated }) => [path, reason, rotated])).toEqual([
    ['a.js', 'A sample', undefined],
    ['c.js', 'A sample', true],
  ]);
});
