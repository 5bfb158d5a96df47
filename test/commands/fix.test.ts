import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PLACEHOLDER } from '../../src/domain/fix.js';
import { ALPHABETS, seeded } from '../support/random.js';
import { withRemote } from '../support/remote.js';
import { expectNoFragment } from '../support/sandbox.js';
import { runTyping } from '../support/typing.js';
import { passwordFile, tokenFile } from '../support/waivers.js';

const random = seeded('fix');
const FIX = ['--backend', 'offline', 'fix'];
const fix = (box, ...args) => box.run([...FIX, '--yes', ...args]);
const head = (box) => box.git('rev-parse', 'HEAD');
const undo = (box, stdout) => box.git(.../To undo: git (.*)/.exec(stdout)[1].split(' '));

it.each([['sha1'], ['sha256']])('mends a blocked push and nothing else, in a %s repository', async (format) => {
  const box = await withRemote({ files: { 'old.txt': 'old\n' }, init: [`--object-format=${format}`] });
  const [token, encoded, wide, told] = Array.from({ length: 4 }, random.githubToken);
  const [keyId, secretKey, key] = [random.awsKeyId(), random.chars(40, ALPHABETS.base64), random.ed25519Pem()];
  const clean = box.commit({ 'clean.txt': 'clean\n' });
  box.write({ 'src/é a.js': tokenFile(token), 'db.toml': `${passwordFile('Falcon482!')}bird = "Falcon482!"\r\n` });
  box.git('add', '-A');
  box.git(
    'commit',
    '-q',
    '-m',
    'First\n\nWith a body',
    '--author',
    'Ünï <u@example.com>',
    '--date',
    '2020-01-02T03:04:05+05:30',
  );
  box.git('checkout', '-q', '-b', 'side');
  box.commit({
    'b.txt': Buffer.from(`auth ${encoded}`).toString('base64'),
    'c.ps1': Buffer.from(`\ufeff$a = "${wide}"`, 'utf16le'),
  });
  box.git('checkout', '-q', 'main');
  box.git('mv', 'src', 'lib');
  box.commit({
    'aws.ini': `aws_access_key_id = ${keyId}\naws_secret_access_key = ${secretKey}\n`,
    'k.json': JSON.stringify({ key }),
  });
  box.git('merge', '-q', '--no-edit', 'side');
  box.git('rm', '-q', 'aws.ini');
  const before = box.commit({}, `Drop ${told}`);
  const log = () => box.git('log', '--topo-order', '--format=%an %ae %aI %cn %cI %B');
  const logBefore = log();
  expect((await box.expectBlocked()).output).toContain('secretscan fix');

  const { code, stdout, stderr } = await fix(box);
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toContain('rewrites 5 of the 6 commits');
  expect(stdout).toContain('do not push them: refs/heads/side');
  expectNoFragment(stdout, secretKey, key);
  expect([log(), box.git('rev-parse', 'HEAD~4'), box.git('status', '--short')]).toEqual([
    logBefore.replace(told, PLACEHOLDER),
    clean,
    '',
  ]);
  expect(box.read('lib/é a.js')).toBe(tokenFile(PLACEHOLDER));
  expect(box.read('db.toml')).toBe(`${passwordFile(PLACEHOLDER)}bird = "Falcon482!"\r\n`);
  expect(readFileSync(join(box.dir, 'c.ps1'), 'utf16le')).toBe(`\ufeff$a = "${PLACEHOLDER}"`);
  expect(JSON.parse(box.read('k.json')).key).toContain(PLACEHOLDER);
  expectNoFragment(box.git('log', '-p', '-m', '--text'), token, keyId, secretKey, key, told);
  box.git('fsck', '--strict');
  expect((await box.expectPushed()).report.findings.filter(({ status }) => status !== 'REJECTED')).toEqual([]);
  expect((await fix(box)).stdout).toContain('Nothing to fix');
  undo(box, stdout);
  expect([head(box), box.read('lib/é a.js')]).toEqual([before, tokenFile(token)]);
});

it('takes a key store out of the commits, and leaves it on the disk', async () => {
  const box = await withRemote();
  const store = random.bytes(600);
  const before = box.commit({ 'tls/a.p12': store, 'a.txt': 'a\n', '.env': `DB_PASSWORD=${random.password()}\n` });
  const { stdout } = await fix(box);
  expect(box.git('ls-files')).not.toContain('a.p12');
  expect(readFileSync(join(box.dir, 'tls/a.p12'))).toEqual(store);
  await box.expectPushed('origin', 'main');
  undo(box, stdout);
  expect([head(box), box.git('status', '--short')]).toEqual([before, '']);
});

it('changes nothing without a yes, with a dirty work tree, or after a failure', async () => {
  const box = await withRemote({ files: { 'a.txt': 'a\n' }, install: false });
  const line = tokenFile(random.githubToken());
  const before = box.commit({ 'a.js': line });
  const expectRefused = (result, cause) => {
    expect(result).toMatchObject({ code: 4, stderr: expect.stringContaining(cause) });
    expect([head(box), box.read('a.js')]).toEqual([before, line]);
  };
  expectRefused(await box.run(FIX), 'give --yes');
  expect((await runTyping(box, FIX, [''])).stdout).toContain('Nothing was changed');
  box.write({ 'a.txt': 'edited\n' });
  expectRefused(await fix(box), 'uncommitted changes');
  box.git('checkout', 'a.txt');
  for (const lock of ['.git/index.lock', '.git/refs/heads/main.lock']) {
    box.write({ [lock]: '' });
    expectRefused(await fix(box), 'failed');
    rmSync(join(box.dir, lock));
  }
  expect((await runTyping(box, FIX, ['y'])).stdout).toContain('Rewrote 1 commit');
});

it('refuses a published commit, even one that no tracking branch shows', async () => {
  const box = await withRemote({ files: { 'a.txt': 'a\n' }, install: false });
  const line = tokenFile(random.githubToken());
  const published = box.commit({ 'a.js': line });
  box.git('push', '-q', box.url, 'main:other');
  const before = box.commit({ 'a.js': `${line}// more\n` });
  expect(await fix(box)).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('never rewrites a published commit'),
  });
  expect(head(box)).toBe(before);
  box.commit({ 'copy.js': line });
  expect((await fix(box)).stdout).toContain('A published commit has this value too');
  expect([box.git('rev-parse', 'HEAD~2'), box.read('copy.js')]).toEqual([published, tokenFile(PLACEHOLDER)]);
});
