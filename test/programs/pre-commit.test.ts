/** The pre-commit framework installs this project's last commit from .pre-commit-hooks.yaml, and runs both hooks. */
import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { withRemote } from '../support/remote.js';
import { findProgram, PROJECT } from '../support/sandbox.js';
import { tokenFile } from '../support/waivers.js';

const BUILD_MS = 900_000;
const random = seeded('pre-commit');
const leak = () => ({ 'deploy.js': tokenFile(random.githubToken()) });

const CONFIG = `repos:
  - repo: ${JSON.stringify(PROJECT)}
    rev: ${execFileSync('git', ['rev-parse', 'HEAD'], { cwd: PROJECT, encoding: 'utf8' }).trim()}
    hooks:
      - { id: secretscan, args: [--backend, offline, --scanners, builtin] }
      - { id: secretscan-push, args: [--backend, offline, --scanners, builtin] }
`;

it('stops commits and pushes that leak, and lets the others through', { timeout: BUILD_MS }, async () => {
  const box = await withRemote({ install: false });
  box.link('bash', 'dirname');
  box.write({ '.pre-commit-config.yaml': CONFIG, ...leak() });
  const root = box.commit();
  const framework = (args, env) => box.exec(findProgram('pre-commit'), args, { env });
  await framework(['install', '-t', 'pre-commit', '-t', 'pre-push']);
  // Only the first run, which builds with npm, gets this machine's environment.
  const first = await framework(['run', 'secretscan'], {
    ...process.env,
    PRE_COMMIT_HOME: `${box.home}/.cache/pre-commit`,
  });
  expect(first, first.stdout + first.stderr).toMatchObject({ code: 0 });

  // The framework names no range for a push that includes the root commit.
  box.commit({ 'deploy.js': '' });
  expect((await box.expectBlocked('origin', 'main')).report.findings[0].locations[0].commit).toBe(root);
  box.git('push', '-q', '--no-verify', '-u', 'origin', 'main');

  box.git('checkout', '-qb', 'topic');
  box.commit({ 'README.md': 'hello\n' });
  expect(await box.push('origin', 'topic')).toMatchObject({
    code: 0,
    report: { verdict: 'PASS', coverage: { commits: 1 } },
  });

  box.write(leak());
  expect(await box.exec('git', ['commit', '-am', 'Leak'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('BLOCK deploy.js:1'),
  });
  box.git('commit', '-qam', 'Leak', '--no-verify');
  box.git('checkout', '-q', 'main');
  await box.expectBlocked('origin', 'topic');
  expect(box.git('status', '--short', '--ignored')).toBe('');

  // As in CI, where nothing is staged.
  box.git('checkout', '-q', 'topic');
  box.commit({ '--help': '' });
  const exitOf = async (...args) => (await framework(['run', 'secretscan', ...args])).code;
  expect(await exitOf('--all-files')).toBe(1);
  expect([await exitOf('--files', 'deploy.js'), await exitOf('--files', 'README.md')]).toEqual([1, 0]);
  expect(await exitOf('--from-ref', 'main', '--to-ref', 'topic')).toBe(1);

  box.write({ 'users.conf': `admin:$2b$12$${random.chars(53)}\n` });
  box.git('add', 'users.conf');
  expect(await box.exec('git', ['commit', '-m', 'Warn'])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('verdict=WARN'),
  });
});

it.each([
  ['after', true],
  ['before', false],
])('keeps a hook that is installed %s the framework, however often that is installed', async (_, isSecond) => {
  const box = await withRemote({ files: { '.pre-commit-config.yaml': 'repos: []\n' }, install: false });
  box.link('bash', 'dirname');
  const installFramework = () => box.exec(findProgram('pre-commit'), ['install', '-t', 'pre-push']);
  if (isSecond) await installFramework();
  await box.run(['--backend', 'offline', 'hook', 'install']);
  await installFramework();
  box.commit(leak());
  await box.expectBlocked();
  expect((await box.run(['hook', 'uninstall'])).stdout).toBe('Removed secretscan from .git/hooks/pre-push.legacy.\n');
  expect((await box.push()).code).toBe(0);
});
