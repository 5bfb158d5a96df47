import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openOutFolder } from '../../src/pipeline/out-folder.js';
import { checkReplaceable, isOwnFile, OWN_FILE_NAMES } from '../../src/report/own-files.js';
import { openTarget } from '../../src/system/git/target.js';
import { seeded } from '../support/random.js';
import { BINARY, sandbox } from '../support/sandbox.js';

const TOKEN = seeded('out-folder').githubToken();
const open = async (box, out = 'runs', target = '.') =>
  openOutFolder(await openTarget(join(box.dir, target)), join(box.dir, out));

it('knows each file that a command writes, and none that only has its name', async () => {
  const box = sandbox();
  box.commit({ 'a.txt': TOKEN });
  for (const args of [['scan', '--format', 'github'], ['describe'], ['improve'], ['ask', 'why?']])
    await box.run(['--backend', 'offline', ...args]);
  const isOutput = await open(box);
  expect(OWN_FILE_NAMES.filter((name) => !isOutput(`runs/${name}`, false))).toEqual([]);
  expect(isOutput('runs/report.md', true)).toBe(false);

  for (const name of [...OWN_FILE_NAMES, 'train.py', 'old/report.md']) {
    box.write({ [`runs/${name}`]: `# Notes\n${TOKEN}\n` });
    expect(isOutput(`runs/${name}`, false)).toBe(false);
    expect(() => checkReplaceable(join(box.dir, 'runs', name))).toThrow('It was left as it is');
  }
});

it.each([
  ['report.md', ['scan']],
  ['report.html', ['pre-commit']],
  ['report.sarif', ['scan', '--format', 'github']],
  ['describe.md', ['describe']],
  ['improve.md', ['improve']],
  ['ask.md', ['ask', 'why?']],
])("keeps a user's own %s", async (name, args) => {
  const box = sandbox();
  box.write({ [`runs/${name}`]: 'mine' });
  const { code, stderr } = await box.run(['--backend', 'offline', ...args, '--out', 'runs']);
  expect([code, box.read(`runs/${name}`)]).toEqual([4, 'mine']);
  expect(stderr).toContain(`runs/${name}: secretscan did not write it`);
});

it('follows no link out of the repository, and any other', async () => {
  const box = sandbox();
  box.write({ 'app/a.txt': '' });
  const links = { runs: '../tmp', dangling: '../nowhere', chain: 'runs', inside: 'app', '../mine': 'home' };
  for (const [path, to] of Object.entries(links)) symlinkSync(to, join(box.dir, path));
  for (const out of ['runs', 'runs/below', 'dangling', 'chain'])
    await expect(open(box, out, 'app')).rejects.toThrow('is a link that leads out of the target');
  expect(readdirSync(box.tmp)).toEqual([]);
  await open(box, 'inside/out');
  await open(box, '../mine/out');
  expect([box.read('app/out/.gitignore'), box.read('../home/out/.gitignore')]).toEqual(['*\n', '*\n']);
});

it('has git ignore the folder after a full disk', async () => {
  const box = sandbox();
  const full = await box.exec('sh', ['-c', 'ulimit -f 0; exec node "$0" --backend offline scan', BINARY]);
  expect(full).toMatchObject({ code: 4, stderr: expect.stringContaining('file too large') });
  await open(box);
  expect(box.read('runs/.gitignore')).toBe('*\n');
});

it("mends an empty .gitignore, unless it is the user's", async () => {
  const box = sandbox();
  box.commit({ 'tracked/.gitignore': '' });
  box.write({ 'runs/.gitignore': '', 'shared/.gitignore': '', 'shared/train.py': '' });
  const folders = ['runs', 'tracked', 'shared'];
  for (const folder of folders) await open(box, folder);
  expect(folders.map((folder) => box.read(`${folder}/.gitignore`))).toEqual(['*\n', '', '']);
});

it('clears the drafts of a killed run, and no other file', async () => {
  const box = sandbox();
  const { pid } = spawnSync(process.execPath, ['--version']);
  const kept = [`notes.md.${pid}-a1.tmp`, `report.md.${process.pid}-a1.tmp`, `state.json.${pid}-elsewhere-a1.tmp`];
  box.write(Object.fromEntries([...kept, `report.md.${pid}-a1.tmp`].map((name) => [`runs/${name}`, 'draft'])));
  await open(box);
  expect(readdirSync(join(box.dir, 'runs')).sort()).toEqual(kept);
});

it('takes no folder for a file of its own', () => {
  const path = join(sandbox({ git: false }).dir, 'report.md');
  mkdirSync(path);
  expect(isOwnFile(path)).toBe(false);
});
