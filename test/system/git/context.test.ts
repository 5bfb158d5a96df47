/** Which repository git is asked about, whatever variables we inherit. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { seeded } from '../../support/random.js';
import { withRemote } from '../../support/remote.js';
import { places, sandbox } from '../../support/sandbox.js';

const random = seeded('git context');
const leak = () => `${random.githubToken()}\n`;

it("scans the target, whatever another repository's variables say", async () => {
  const [clean, box] = [sandbox(), sandbox()];
  clean.commit({ 'a.txt': 'a\n' });
  box.commit({ 'old.txt': leak() });
  box.write({ 'new.txt': leak() });
  box.git('add', '.');
  const other = (path) => join(clean.dir, '.git', path);
  for (const [scope, env, found] of [
    ['--history', { GIT_DIR: other('') }, 'old.txt:1'],
    [
      '--history',
      { GIT_DIR: other(''), GIT_WORK_TREE: clean.dir, GIT_OBJECT_DIRECTORY: other('objects') },
      'old.txt:1',
    ],
    ['--staged', { GIT_INDEX_FILE: other('index') }, 'new.txt:1'],
  ]) {
    expect((await box.scan([scope], { env })).raised.flatMap(places)).toEqual([found]);
  }
});

it("narrows to a folder under the variables of a linked worktree's hook", async () => {
  const box = sandbox();
  box.commit();
  box.git('worktree', 'add', '-q', '../linked');
  box.write({ '../linked/app/a.txt': leak(), '../linked/b.txt': leak() });
  box.git('-C', '../linked', 'add', '.');
  const GIT_DIR = join(box.dir, '.git/worktrees/linked');
  const options = { cwd: join(box.root, 'linked'), env: { GIT_DIR, GIT_INDEX_FILE: join(GIT_DIR, 'index') } };
  expect((await box.scan(['--staged', '--target', 'app'], options)).raised.flatMap(places)).toEqual(['a.txt:1']);
});

it('guards a repository whose work tree lies apart from it', async () => {
  const box = await withRemote({ files: { 'a.txt': 'a\n' } });
  box.commit({ 'b.txt': leak() });
  const apart = join(box.root, 'apart');
  mkdirSync(apart);
  const args = [`--git-dir=${box.dir}/.git`, `--work-tree=${apart}`, 'push'];
  expect((await box.exec('git', args, { cwd: apart })).stdout).toContain('verdict=BLOCK');
});

it('reads the commits that a graft cuts off', async () => {
  const box = sandbox();
  box.commit({ 'a.txt': leak() });
  box.write({ '.git/info/grafts': `${box.commit({ 'a.txt': 'a\n' })}\n` });
  expect(box.git('rev-list', '--count', 'HEAD')).toBe('1');
  expect((await box.scan(['--history'])).raised.flatMap(places)).toEqual(['a.txt:1']);
});

it('does not run a git that lies in the scanned folder', async () => {
  const box = sandbox();
  box.commit({ 'a.txt': leak() });
  box.standIn('../repo/git', 'process.exit(9)');
  expect((await box.scan([], { env: { PATH: `.:${box.bin}` } })).verdict).toBe('BLOCK');
});
