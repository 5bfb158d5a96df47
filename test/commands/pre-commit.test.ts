import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { PROJECT, places, sandbox } from '../support/sandbox.js';

const random = seeded('pre-commit scope');

it('scans the range or the files that the pre-commit framework asks for, and the index in a commit', async () => {
  const box = sandbox();
  box.commit({ 'old.txt': random.githubToken(), '--version': '' });
  box.commit({ 'app/new.txt': random.githubToken() });
  box.write({ 'staged.txt': random.githubToken() });
  box.git('add', 'staged.txt');
  const run = (args, env) => {
    const flags = ['--backend', 'offline', '--format', 'json'];
    return box.exec('sh', [`${PROJECT}scripts/pre-commit-hook.sh`, 'pre-commit', ...flags, ...args], { env });
  };
  const found = async (args, env) => JSON.parse((await run(args, env)).stdout).findings.flatMap(places);

  expect(await found(['--version', 'old.txt'])).toEqual(['old.txt:1']);
  expect(await found(['--target', 'app', 'old.txt', 'app/new.txt'])).toEqual(['new.txt:1']);
  expect(await found([], { PRE_COMMIT_FROM_REF: 'HEAD~1', PRE_COMMIT_TO_REF: 'HEAD' })).toEqual(['app/new.txt:1']);
  expect(await found(['old.txt'], { GIT_INDEX_FILE: '.git/index' })).toEqual(['staged.txt:1']);
  expect(await run(['typo.txt'])).toMatchObject({ code: 4, stderr: expect.stringContaining('typo.txt is not one') });
});
