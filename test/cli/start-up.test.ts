import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { BINARY, PROJECT, sandbox } from '../support/sandbox.js';

function installed(...folders) {
  const box = sandbox({ git: false });
  const filter = (path) => !/compile-cache|dist\/types/.test(path);
  for (const name of ['package.json', 'bin', ...folders])
    cpSync(join(PROJECT, name), join(box.dir, name), { recursive: true, filter });
  return { ...box, start: (...args) => box.exec('node', ['bin/secretscan.js', ...args]) };
}

it('runs the bundle as it is now, even after an edit that keeps its length', async () => {
  const box = installed('dist');
  expect((await box.start('--help')).stdout).toContain('crying wolf');
  const chunks = readdirSync(join(box.dir, 'dist')).map((name) => `dist/${name}`);
  const chunk = chunks.find((path) => path.endsWith('.cjs') && box.read(path).includes('crying wolf'));
  box.write({ [chunk]: box.read(chunk).replace('crying wolf', 'crying bear') });
  expect((await box.start('--help')).stdout).toContain('crying bear');
});

it("loads few files for a clean push, and none of Node's heavy modules", async () => {
  const box = sandbox();
  box.commit({ 'a.py': 'token = read_token()\n' });
  const list = 'console.error(JSON.stringify([Object.keys(require.cache), process.moduleLoadList]))';
  box.write({ '../list.cjs': `process.on('exit', () => ${list});` });
  const { code, stderr } = await box.exec('node', ['-r', '../list.cjs', BINARY, 'pre-push']);
  const [files, builtins] = JSON.parse(stderr);
  expect(code).toBe(0);
  expect(files.filter((path) => path.includes('/dist/')).length).toBeLessThanOrEqual(5);
  expect(builtins.filter((name) => /^NativeModule (?:crypto|zlib|https?|worker_threads)$/.test(name))).toEqual([]);
});

it('fails closed, with a line of advice, when it has not been built', async () => {
  const box = installed();
  expect(await box.start('scan')).toMatchObject({
    code: 4,
    stderr: expect.stringMatching(/^secretscan: .*npm ci'\n$/),
  });
  expect((await box.start('guard', 'claude-hook')).code).toBe(2);
});

it('ships the licence of each dependency, and of the copies that they hold', () => {
  const notice = readFileSync(join(PROJECT, 'dist/THIRD-PARTY-LICENSES.txt'), 'utf8');
  const { dependencies } = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'));
  const named = ['commander', 'simple-git', 'execa', 'smol-toml', 'zod', 'openai', 'p-limit'];
  expect(named.filter((name) => !(name in dependencies && notice.includes(`${name} (`)))).toEqual([]);
  expect(notice).toMatch(/openai in src.internal.qs:\s+BSD 3-Clause/);
  expect(notice).toContain('partial-json (MIT)');
});
