import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { withRemote } from '../support/remote.js';
import { expectNoFragment, PROJECT } from '../support/sandbox.js';
import { tokenFile, WAIVER_FILE, waive } from '../support/waivers.js';

const random = seeded('pre-receive');

async function guarded(files, ...flags) {
  const box = await withRemote({ files, install: false });
  const install = async (...more) => {
    const result = await box.run(['hook', 'install', 'pre-receive', '--target', box.url, ...more]);
    expect(result, result.stderr).toMatchObject({ code: 0 });
  };
  /** Whether the server took it, and what the server said, in which none of its paths may be. */
  const send = async (...args) => {
    const before = box.remoteRefs();
    const { code, output } = await box.push('origin', ...args);
    const said = output.match(/^remote:.*/gm)?.join('\n') ?? '';
    for (const path of [box.root, PROJECT]) expect(said).not.toContain(path);
    expect(box.remoteRefs() !== before).toBe(code === 0);
    return { isTaken: code === 0, said };
  };
  await install(...flags);
  return { ...box, install, send };
}

it('refuses a secret that the push itself excuses, and takes it once the default branch waives it', async () => {
  const token = random.githubToken();
  const box = await guarded({ README: 'Hello' });
  box.git('switch', '-qc', 'feature');
  const commit = box.commit({ 'a.js': tokenFile(token) });
  await box.scan();
  await waive(box, '--all');
  box.commit({ '.secretscan.toml': 'exclude = ["*"]', 'b.js': `use("${token}"); // secretscan:allow\n` });
  const { isTaken, said } = await box.send('feature:main');
  expect(isTaken).toBe(false);
  expect(said).toContain(`a.js:1 in commit ${commit.slice(0, 9)}`);
  expect(said).toContain('Rewrite commit');
  expectNoFragment(said, token);
  expect(() => box.git('-C', box.url, 'cat-file', '-e', commit)).toThrow();

  box.git('switch', '-q', 'main');
  box.git('checkout', 'feature', '--', WAIVER_FILE);
  box.commit();
  expect(await box.send('main')).toEqual({ isTaken: true, said: '' });
  expect((await box.send('feature')).isTaken).toBe(true);
  expect((await box.send(':feature')).isTaken).toBe(true);
});

it("trusts nothing in a first push, nor what only a pull request's ref holds", async () => {
  const box = await guarded();
  box.commit({ 'a.js': `use("${random.githubToken()}"); // secretscan:allow\n` });
  expect((await box.send('main')).isTaken).toBe(false);
  box.git('-C', box.url, 'fetch', '-q', box.dir, 'main:refs/pull/1/head');
  expect((await box.send('main')).isTaken).toBe(false);
});

it("is not locked by broken settings on the default branch, and hides a fault of the server's own", async () => {
  const box = await guarded({ '.secretscan.toml': 'exclude = 1' });
  box.commit({ '.secretscan.toml': '' });
  expect(await box.send('main')).toEqual({ isTaken: true, said: expect.stringContaining('cannot be read') });

  box.write({ '../server.toml': `[[rules]]\nid = "acme"\npattern = 'acme_[A-Za-z0-9]{24}'\n` });
  await box.install('--settings', '../server.toml');
  box.commit({ 'a.txt': `acme_${random.chars(24)}` });
  expect(await box.send('main')).toEqual({ isTaken: false, said: expect.stringContaining('a.txt:1') });
  rmSync(join(box.root, 'server.toml'));
  expect(await box.send('main')).toEqual({ isTaken: false, said: expect.stringContaining('could not check') });
  expect(box.read(join(box.url, 'secretscan-pre-receive.log'))).toContain('server.toml');
});

it('stops a scan that never yields, and refuses or allows the push as it was told', async () => {
  const box = await guarded({ README: 'Hello' }, '--time-limit', '1');
  box.write({ '../stall.cjs': 'if (process.send) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);' });
  box.env.NODE_OPTIONS = `--require ${join(box.root, 'stall.cjs')}`;
  box.commit({ README: 'Changed' });
  expect(await box.send('main')).toEqual({ isTaken: false, said: expect.stringContaining('time limit of 1 s') });
  await box.install('--time-limit', '1', '--on-timeout', 'allow');
  expect(await box.send('main')).toEqual({ isTaken: true, said: expect.stringContaining('was not checked') });
});

it("leaves the server's own hook its input, and goes in a forge's folder of hooks", async () => {
  const box = await withRemote({ install: false });
  const [hook, script] = [join(box.url, 'hooks/pre-receive'), '#!/bin/sh\nread old new ref; echo "saw $ref"\n'];
  writeFileSync(hook, script, { mode: 0o755 });
  const run = (action, ...flags) => box.run(['hook', action, 'pre-receive', ...flags]);
  await run('install', '--target', box.url);
  box.commit();
  expect((await box.push('origin', 'main')).output).toContain('saw refs/heads/main');
  await box.run(['hook', 'uninstall', '--target', box.url]);
  expect(box.read(hook)).toBe(script);

  const folder = join(box.root, 'custom_hooks');
  mkdirSync(join(folder, 'pre-receive.d'), { recursive: true });
  await run('install', '--hooks-dir', folder);
  expect(readdirSync(folder, { recursive: true })).toEqual(['pre-receive.d', 'pre-receive.d/secretscan']);
  await run('uninstall', '--hooks-dir', join(folder, 'pre-receive.d'));
  expect(existsSync(join(folder, 'pre-receive.d/secretscan'))).toBe(false);
  expect((await box.run(['hook', 'install', '--time-limit', '5'])).stderr).toContain('only with the pre-receive');
  expect(await box.run(['pre-receive'], { input: 'nonsense\n' })).toMatchObject({ code: 4 });
});
