import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PROJECT, sandbox } from '../support/sandbox.js';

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
  box.write({ 'dist/cli.cjs': box.read('dist/cli.cjs').replace('crying wolf', 'crying bear') });
  expect((await box.start('--help')).stdout).toContain('crying bear');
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
