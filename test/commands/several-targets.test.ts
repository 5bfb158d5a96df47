import { join } from 'node:path';
import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { places, sandbox } from '../support/sandbox.js';
import { tokenFile, waive } from '../support/waivers.js';

const random = seeded('several-targets');
const leak = () => tokenFile(random.githubToken());
const open = ({ raised }) =>
  raised
    .filter(({ status }) => status !== 'WAIVED')
    .flatMap(places)
    .sort();

it('scans every path that is given, once, and no other', async () => {
  const box = sandbox();
  box.commit({
    '.gitignore': 'build/\n',
    'src/é/a.js': leak(),
    'src/b.js': leak(),
    'src/c.js': leak(),
    'build/d.js': leak(),
  });
  const expected = ['src/b.js:1', 'src/é/a.js:1'];
  expect(open(await box.scan(['--target', 'src/é', '--target', 'src/b.js', 'src/é/a.js']))).toEqual(expected);
  expect(open(await box.scan(['--history', 'src/é', 'src/b.js']))).toEqual(expected);
  expect(open(await box.scan(['src/é']))).toEqual(['a.js:1']);
  expect(open(await box.scan(['src/c.js', 'build']))).toEqual(['build/d.js:1', 'src/c.js:1']);
  await waive(box, '--all');
  const narrower = await box.scan(['src/b.js', 'build']);
  expect([open(narrower), narrower.suppressions.staleWaivers]).toEqual([['src/b.js:1'], []]);
  const next = await box.scan(['src/é', 'build', '--prior', 'runs']);
  expect(next.prior.map(({ status }) => status)).not.toContain('FIXED');
  await expect(box.scan(['src', 'nosuch'])).rejects.toThrow('cannot scan the target nosuch');
});

it('scans the trees of two repositories, and refuses their histories', async () => {
  const box = sandbox({ git: false });
  for (const name of ['a', 'b']) {
    box.write({ [`${name}/.gitignore`]: 'x.js\n', [`${name}/x.js`]: leak(), [`${name}/y.js`]: leak() });
    box.git('init', '-q', join(box.dir, name));
  }
  expect(open(await box.scan(['a', 'b']))).toEqual(['a/y.js:1', 'b/y.js:1']);
  await expect(box.scan(['a', 'b', '--history'])).rejects.toThrow('secretscan audit');
});
