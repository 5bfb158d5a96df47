import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ALPHABETS, seeded } from '../support/random.js';
import { withRemote } from '../support/remote.js';
import { expectNoFragment, sandbox } from '../support/sandbox.js';
import {
  baseline,
  passwordFile,
  statuses,
  tokenFile,
  WAIVER_FILE,
  waive,
  waiversOf,
  weakPassword,
} from '../support/waivers.js';

const random = seeded('waive');

it.each([
  ['a token', () => tokenFile(random.githubToken())],
  ['a weak password', () => passwordFile(weakPassword(random))],
  ['a private key', () => random.ed25519Pem()],
])('waives %s through a squash, a move and a rename, on a CRLF clone with another key', async (_, make) => {
  const box = sandbox();
  const content = make();
  box.commit({ 'src/a.txt': content });
  const { raised } = await box.scan();
  await waive(box, raised[0].id);
  const written = box.read(WAIVER_FILE);
  box.commit();
  box.git('checkout', '-q', '--orphan', 'squashed');
  rmSync(join(box.dir, 'src/a.txt'));
  box.commit({ 'lib/b.txt': `\n\n${content}` });
  const cwd = join(box.root, 'clone');
  box.git('clone', '-q', '-c', 'core.autocrlf=true', '.', cwd);

  const report = await box.scan([], { cwd, env: { SECRETSCAN_KEY: 'another' } });
  expect(report).toMatchObject({ verdict: 'PASS', score: 100, suppressions: { waivedSecrets: 1, staleWaivers: [] } });
  expect(report.findings).toMatchObject([{ status: 'WAIVED', waivedBy: 'waiver', reason: 'Waived: A fixture' }]);
  await box.scan();
  expect(box.read(WAIVER_FILE)).toBe(written);
  expect(statuses(await box.scan(['--strict']))).toEqual(['CONFIRMED']);
});

it('does not cover a new value at the same place, even one of the same length', async () => {
  const box = sandbox();
  const files = () => ({
    'a.js': tokenFile(random.githubToken()),
    'b.toml': passwordFile(`Falcon${1e5 + random.int(9e5)}!`),
  });
  box.commit({ ...files(), 'c.toml': passwordFile(weakPassword(random)) });
  await baseline(box);
  box.commit(files());
  expect(statuses(await box.scan())).toEqual(['CONFIRMED', 'CONFIRMED', 'WAIVED']);
});

it('waives both halves of a credential by the one id that is shown', async () => {
  const box = sandbox();
  box.commit({
    'aws.ini': `aws_access_key_id = ${random.awsKeyId()}\naws_secret_access_key = ${random.chars(40, ALPHABETS.base64)}\n`,
  });
  const first = await box.scan();
  expect(statuses(first)).toEqual(['CONFIRMED', 'MERGED']);
  await waive(box, first.raised[0].id);
  expect(statuses(await box.scan())).toEqual(['WAIVED', 'WAIVED']);
});

it("finds the hook's report from any folder, and the value in a commit that the tree has left behind", async () => {
  const box = await withRemote({ files: { 'sub/a.txt': 'a\n' } });
  await box.scan();
  box.commit({ 'deploy.js': tokenFile(random.githubToken()) });
  box.commit({ 'deploy.js': '' });
  const { report } = await box.expectBlocked();
  await box.scan();
  const args = ['waive', report.findings[0].id, '--rotated', '--reason', 'Revoked'];
  expect((await box.run(args, { cwd: join(box.dir, 'sub') })).code).toBe(0);
  expect((await box.expectPushed()).report.findings[0].reason).toBe('Waived as rotated: Revoked');
  expect((await box.scan()).suppressions.staleWaivers).toEqual([]);
});

it('works for a subfolder, outside git, and on a report that was made under another key', async () => {
  const [inGit, plain] = [sandbox(), sandbox({ git: false })];
  for (const box of [inGit, plain]) {
    box.write({ 'app/a.js': tokenFile(random.githubToken()) });
    await box.scan(['--target', 'app', '--out', '../out'], { env: { SECRETSCAN_KEY: 'of CI' } });
    await waive(box, '--all', '--out', '../out');
    expect(statuses(await box.scan(['--target', 'app']))).toEqual(['WAIVED']);
  }
  expect(waiversOf(inGit)).toMatchObject([{ path: 'app/a.js' }]);
  expect(plain.read(`app/${WAIVER_FILE}`)).toContain('path = "a.js"');
});

it('keeps a secret out of the reason, and the reason text', async () => {
  const box = sandbox();
  const [token, password] = [random.githubToken(), weakPassword(random)];
  box.commit({ 'a.js': tokenFile(token), 'b.toml': passwordFile(password) });
  await box.scan();
  await waive(box, '--all', '--reason', `"${token}"\n[[waivers]] and ${password} \\ are old`);
  expectNoFragment(box.read(WAIVER_FILE), token, password);
  expect(waiversOf(box).map(({ reason }) => reason)).toEqual(
    Array(2).fill(expect.stringMatching(/\[\[waivers]] and .* \\ are old$/)),
  );
});

describe('a file that fails tracked_sensitive_files', () => {
  const checkOf = async (box) => (await box.scan()).checks.find(({ id }) => id === 'tracked_sensitive_files');

  it('is waived by its content, wherever that goes, and another key is not', async () => {
    const box = sandbox();
    const store = random.bytes(600);
    box.commit({ 'a.p12': store, 'copy.p12': store, 'b.p12': random.bytes(600) });
    await box.scan();
    await waive(box, './a.p12');
    renameSync(join(box.dir, 'a.p12'), join(box.dir, 'moved.p12'));
    box.commit();
    expect((await checkOf(box)).paths).toEqual(['b.p12']);
    box.commit({ 'moved.p12': random.bytes(600) });
    expect((await checkOf(box)).paths).toEqual(['b.p12', 'moved.p12']);
  });

  it('does not let a new environment file in on the waiver of one that was deleted', async () => {
    const box = sandbox();
    box.commit({ '.env': 'DB_PASS=abc\n' });
    box.git('rm', '-q', '.env');
    box.commit();
    await baseline(box, '--history');
    expect((await box.scan(['--history'])).verdict).toBe('PASS');
    box.commit({ '.env': 'DB_PASS=xyz\n' });
    expect((await checkOf(box)).paths).toEqual(['.env']);
  });

  it('stays waived through edits if it is an environment file, whose values are still read', async () => {
    const box = sandbox();
    box.commit({ '.env': 'DB_PASS=abc\n' });
    await baseline(box);
    box.commit({ '.env': 'DB_PASS=xyz\n' });
    expect(await box.scan()).toMatchObject({ verdict: 'PASS', suppressions: { waivedFiles: 1, staleWaivers: [] } });
    box.commit({ '.env': `AUTH=${random.githubToken()}\n` });
    expect((await box.scan()).verdict).toBe('BLOCK');
  });
});

describe('stale and expired waivers', () => {
  it('are listed only by a scan that could have seen the value, and pruned', async () => {
    const box = sandbox();
    box.commit({
      'a.js': tokenFile(random.githubToken()),
      'b.toml': passwordFile(weakPassword(random)),
      'sub/c.js': tokenFile(random.githubToken()),
    });
    await baseline(box);
    box.commit({ 'a.js': '', 'b.toml': '' });
    const staleIn = async (...args) => (await box.scan(args)).suppressions.staleWaivers.map(({ path }) => path);
    expect(await staleIn()).toEqual(['a.js', 'b.toml']);
    expect(box.read('runs/report.md')).toMatch(/\| stale \| `a\.js`/);
    expect([await staleIn('--staged'), await staleIn('--target', 'sub')]).toEqual([[], []]);
    expect((await box.run(['--backend', 'offline', 'scan'])).stdout).toContain('secretscan waive --prune');
    expect((await box.run(['waive', '--prune'], { cwd: join(box.dir, 'sub') })).stdout).toContain('Removed 2');
    expect(waiversOf(box)).toMatchObject([{ path: 'sub/c.js' }]);
  });

  it('keep a waiver for old commits until history loses the value', async () => {
    const box = sandbox();
    box.commit({ 'a.js': tokenFile(random.githubToken()) });
    box.commit({ 'a.js': '', 'a.p12': random.bytes(600) });
    box.commit({ 'a.p12': random.bytes(600), 'b.js': tokenFile(random.githubToken()) });
    await baseline(box, '--history');
    await box.run(['waive', '--prune']);
    expect((await box.scan(['--history'])).verdict).toBe('PASS');
    box.git('reset', '-q', '--soft', box.git('commit-tree', '-m', 'Squashed', 'HEAD^{tree}'));
    await box.run(['waive', '--prune']);
    expect(waiversOf(box).map(({ path, history }) => [path, history])).toEqual([
      ['a.p12', undefined],
      ['b.js', undefined],
    ]);
  });

  it('hold through their last day, then block and can be renewed', async () => {
    const box = sandbox();
    box.commit({ 'a.js': tokenFile(random.githubToken()) });
    await box.scan();
    await waive(box, '--all', '--expires', '2999-01-31');
    const scanOn = (time) => {
      const clock = `Date = class extends Date { constructor(...given) { super(...(given.length ? given : ['${time}'])); } };`;
      box.write({ '../clock.cjs': clock });
      return box.scan([], { env: { NODE_OPTIONS: `--require ${box.root}/clock.cjs` } });
    };
    expect((await scanOn('2999-01-31T23:59:00Z')).verdict).toBe('PASS');
    expect(await scanOn('2999-02-01T00:00:00Z')).toMatchObject({
      verdict: 'BLOCK',
      suppressions: { expiredWaivers: [{ expires: '2999-01-31' }] },
    });
    await waive(box, '--all', '--expires', '30d');
    const [{ created, expires }, ...others] = waiversOf(box);
    expect([Math.round((new Date(expires) - new Date(created)) / 864e5), others]).toEqual([30, []]);
  });
});

it('explains each mistake, and writes nothing', async () => {
  const box = sandbox();
  const fails = async (text, ...args) =>
    expect(await box.run(['waive', ...args])).toMatchObject({ code: 4, stderr: expect.stringContaining(text) });
  await fails("run 'secretscan scan' first", '--all', '--reason', 'x');
  box.write({ 'a.js': `${tokenFile(random.githubToken())}ghp_${'x'.repeat(36)}` });
  const [real, placeholder] = (await box.scan()).findings.map(({ id }) => id);
  await fails('needs --reason', real);
  await fails('--reason takes', real, '--reason', ' ');
  await fails('or --all, or --prune', real, '--all', '--reason', 'x');
  await fails("'abc' is neither", real, 'abc', '--reason', 'x');
  await fails('was not raised', placeholder, '--reason', 'x');
  await fails('takes a date', real, '--reason', 'x', '--expires', '2999-02-30');
  await fails('has passed', real, '--reason', 'x', '--expires', '2020-01-01');
  box.write({ 'a.js': tokenFile(random.githubToken()) });
  await fails('no longer here', real, '--reason', 'x');
  expect(box.git('status', '--short')).toBe('?? a.js');
});
