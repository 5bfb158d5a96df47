import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { withRemote } from '../support/remote.js';
import { sandbox } from '../support/sandbox.js';
import { tokenFile } from '../support/waivers.js';

const random = seeded('hook-global');
const hook = (box, ...args) => box.run(['hook', ...args]);

function ownHook(box, name, script) {
  box.write({ [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(box.dir, '.git/hooks', name), 0o755);
}

it("scans in every repository, and still runs each one's own hooks", async () => {
  const box = await withRemote({ files: { 'a.txt': 'a\n' }, install: false });
  ownHook(box, 'pre-push', 'read -r ref rest; echo "own hook: $1 $ref"');
  ownHook(box, 'commit-msg', 'echo Signed >> "$1"');
  const install = () => box.run(['--backend', 'offline', 'hook', 'install', '--global'], { cwd: box.home });
  expect((await install()).stdout).toContain('Installed');
  expect((await install()).stdout).toContain('Already installed');
  box.commit({ 'b.txt': 'b\n' });
  expect((await box.expectPushed()).output).toContain('own hook: origin refs/heads/main');
  box.git('worktree', 'add', '-q', '../linked');
  box.git('-C', '../linked', 'commit', '-q', '--allow-empty', '-m', 'There');
  expect([box.git('log', '-1', '--format=%B'), box.git('log', '-1', '--format=%B', 'linked')]).toEqual([
    'Change\nSigned',
    'There\nSigned',
  ]);

  expect((await hook(box, 'uninstall')).stderr).toContain('the global hook still scans');
  expect((await hook(box, 'install', 'pre-commit')).stdout).toContain('.git/hooks/pre-commit');
  expect((await hook(box, 'status')).stdout).toMatch(
    /Pushes: scanned by .* which other repositories share, with --backend=offline\.\nCommits: scanned by .git\/hooks\/pre-commit\.\nReviewed offline/,
  );
  await hook(box, 'uninstall');
  box.commit({ 'c.js': tokenFile(random.githubToken()) });
  await box.expectBlocked();
  await hook(box, 'uninstall', '--global');
  expect(box.read(join(box.home, '.gitconfig'))).not.toContain('hooksPath');
  expect(await box.push()).toMatchObject({ code: 0, output: expect.stringContaining('own hook') });
});

it('uses a shared folder that is set already, and does not leave it without a word', async () => {
  const box = sandbox();
  box.git('config', '--global', 'core.hooksPath', '~/hooks');
  expect((await hook(box, 'install', '--global')).stderr).toContain('was set already');
  expect(box.read(join(box.home, 'hooks/pre-push'))).toContain('secretscan begin');
  expect((await hook(box, 'uninstall')).stderr).toContain('every repository that uses it');
  expect(box.git('config', 'core.hooksPath')).toBe('~/hooks');
});

it('says when a hook that is there does not scan', async () => {
  const box = sandbox();
  const status = async () => (await hook(box, 'status')).stdout;
  await hook(box, 'install');
  chmodSync(join(box.dir, '.git/hooks/pre-push'), 0o644);
  ownHook(box, 'pre-commit', 'npx secretscan pre-commit');
  expect(await status()).toMatch(/it is not executable\.\nPushes: not scanned.*\nCommits: scanned by/);
  box.git('config', 'core.hooksPath', 'other');
  expect(await status()).toMatch(/core.hooksPath names another folder\.\nPushes: not scanned.*\nCommits: not scanned/);
});
