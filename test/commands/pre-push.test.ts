/** Real pushes to real bare remotes, through the installed hook. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { withRemote } from '../support/remote.js';
import { BINARY, expectNoFragment, sandbox } from '../support/sandbox.js';
import { tokenFile } from '../support/waivers.js';

const random = seeded('pre-push');
const leak = (path = 'src/deploy.js') => ({ [path]: tokenFile(random.githubToken()) });
const CLEAN = { 'README.md': 'hello\n' };

it('blocks a leak, says how to mend, rotate or waive it, and keeps its report under the git folder', async () => {
  const box = await withRemote({ files: CLEAN });
  const token = random.githubToken();
  box.commit({ 'src/deploy.js': tokenFile(token) });
  const { output, report } = await box.expectBlocked();
  expect(output).toMatch(/git commit --amend.*rotate it at https:\/\/github\.com/);
  expect(output).toContain(`secretscan waive ${report.findings[0].id} --reason`);
  expect(box.git('status', '--short', '--ignored')).toBe('');
  expectNoFragment(output + box.written('.git/secretscan'), token);

  box.write({ 'src/deploy.js': 'const auth = process.env.AUTH;\n' });
  box.git('commit', '-qa', '--amend', '--no-edit');
  await box.expectPushed();
});

it('names the first commit when a later one removes the secret', async () => {
  const box = await withRemote({ files: CLEAN });
  const first = box.commit(leak());
  box.commit({ 'src/deploy.js': '' });
  const { output, report } = await box.expectBlocked();
  expect(report.findings[0].locations).toMatchObject([{ commit: first }]);
  expect(output).toContain(`git rebase -i ${first.slice(0, 9)}^`);
});

describe('what the remote has already', () => {
  it('does not block a new branch, a typo fix beside it, or a merge that brings it in', async () => {
    const old = leak();
    const box = await withRemote({ files: { ...old, '.env': 'DB_PASS=abc\n', 'tls.key': random.ed25519Pem() } });
    box.git('checkout', '-qb', 'topic');
    box.commit(CLEAN);
    expect((await box.expectPushed('origin', 'topic')).report.coverage.commits).toBe(1);

    box.git('mv', 'tls.key', 'server.key');
    box.commit({ 'src/deploy.js': `// Deploys.\n${old['src/deploy.js']}`, '.env': 'DB_PASS=xyz\n' });
    await box.expectPushed('origin', 'topic');

    box.git('checkout', '-q', 'main');
    box.commit(leak('other.js'));
    box.git('push', '-q', '--no-verify');
    box.git('checkout', '-q', 'topic');
    box.git('merge', '-q', '--no-edit', 'main');
    await box.expectPushed('origin', 'topic');
  });

  it('is known when the push names the URL', async () => {
    const box = await withRemote({ files: leak() });
    box.commit(CLEAN);
    await box.expectPushed(box.url, 'HEAD:refs/heads/topic');
  });

  it('does not excuse a push to another remote, or to a new URL under the old name', async () => {
    const box = await withRemote({ files: leak() });
    box.git('push', '-q', '--no-verify', 'origin', 'main:release');
    const url = box.addRemote('public');
    await box.expectBlocked('public', 'main');
    box.git('remote', 'set-url', 'origin', url);
    await box.expectBlocked('origin', 'main');
  });

  it('does not excuse commits that were since rewound off the remote', async () => {
    const box = await withRemote({ files: CLEAN });
    box.commit(leak());
    box.git('push', '-q', '--no-verify');
    box.git('-C', box.url, 'update-ref', 'refs/heads/main', 'main~');
    await box.expectBlocked();
  });
});

it.each([['sha1'], ['sha256']])('reads a first push down to its root commit, with %s ids', async (format) => {
  const box = await withRemote({ init: [`--object-format=${format}`] });
  const root = box.commit(leak());
  box.commit({ 'src/deploy.js': '' });
  const { report } = await box.expectBlocked('origin', 'main');
  expect(report.findings[0].locations[0].commit).toBe(root);
});

it('has no cap on commits', async () => {
  const box = await withRemote({ files: CLEAN });
  const commitOf = (content, index) =>
    `commit refs/heads/many\ncommitter T <t@example.com> ${index} +0000\ndata 2\nm\n${index === 0 ? 'from main^0\n' : ''}M 644 inline f.js\ndata ${content.length}\n${content}\n`;
  const contents = Array.from({ length: 1500 }, (_, index) =>
    index === 0 ? tokenFile(random.githubToken()) : `${index}\n`,
  );
  await box.exec('git', ['fast-import'], { input: contents.map(commitOf).join('') });
  expect((await box.expectBlocked('origin', 'many')).report.coverage.commits).toBe(1500);
});

it('reads every pushed ref, and only those', async () => {
  const box = await withRemote({ files: CLEAN });
  box.commit({ 'a.txt': 'a\n' });
  box.git('checkout', '-qb', 'zebra');
  box.commit(leak());
  await box.expectBlocked('origin', 'main', 'zebra');
  await box.expectPushed('origin', 'HEAD~1:refs/heads/main');
});

it('passes a deletion and a push of nothing, even from a branch with a leak', async () => {
  const box = await withRemote({ files: CLEAN });
  box.git('push', '-q', 'origin', 'main:old');
  box.git('checkout', '-qb', 'leaky');
  box.commit(leak());
  expect((await box.expectPushed('origin', ':old')).report.coverage.commits).toBe(0);
  await box.expectPushed('origin', 'main');
  expect(box.remoteRefs()).not.toContain('old');
});

it('reads tags: their commits, their messages, and a blob that one names', async () => {
  const box = await withRemote({ files: leak('old.js') });
  box.git('tag', '-a', 'clean', '-m', 'Release');
  await box.expectPushed('origin', 'clean');
  box.git('tag', '-f', '-a', 'clean', '-m', `Release with ${random.githubToken()}`);
  expect((await box.expectBlocked('-f', 'origin', 'clean')).output).toContain('(tag message)');
  box.commit(leak());
  box.git('tag', 'light');
  await box.expectBlocked('origin', 'light');
  box.git('tag', 'blob', 'HEAD:src/deploy.js');
  await box.expectBlocked('origin', 'blob');
});

it('reads the rewritten commits of a force push', async () => {
  const box = await withRemote({ files: leak('old.js') });
  box.commit(CLEAN);
  await box.expectPushed();
  box.git('commit', '-q', '--amend', '-m', 'Reworded');
  expect((await box.expectPushed('-f')).report.coverage.commits).toBe(1);
  box.git('commit', '-q', '--amend', '-m', `Use ${random.githubToken()}`);
  await box.expectBlocked('-f');
});

it('copes with a remote that moved ahead', async () => {
  const box = await withRemote({ files: leak('old.js') });
  const theirs = box.git('-C', box.url, 'commit-tree', '-p', 'main', '-m', 'Theirs', 'main^{tree}');
  box.git('-C', box.url, 'update-ref', 'refs/heads/main', theirs);
  box.commit(CLEAN);
  box.commit(leak());
  const { report } = await box.expectBlocked('-f');
  expect([report.coverage.commits, report.findings.length]).toEqual([2, 1]);
  await box.expectPushed('-f', 'origin', 'HEAD~:main');
});

it('blocks a new key file, and an example that becomes the real environment file', async () => {
  const box = await withRemote({ files: { '.env.example': 'DEBUG=1\nPORT=80\nHOST=a\nNAME=b\n' } });
  box.git('mv', '.env.example', '.env');
  box.commit({ '.env': 'DB_PASS=abc\nPORT=80\nHOST=a\nNAME=c\n', 'store.p12': random.bytes(400) });
  const { report } = await box.expectBlocked();
  expect(report.checks[1]).toMatchObject({ status: 'FAIL', paths: ['.env', 'store.p12'] });
});

describe('by hand', () => {
  const PRE_PUSH = ['--backend', 'offline', 'pre-push'];

  it('scans what this branch has that the remote lacks', async () => {
    const box = await withRemote({ files: leak('old.js'), install: false });
    box.commit(CLEAN);
    expect(await box.run(PRE_PUSH)).toMatchObject({ code: 0, stdout: expect.stringContaining('1 commit,') });
    box.addRemote('public');
    const { code, stdout } = await box.run([...PRE_PUSH, 'public', '--format', 'json']);
    expect([code, JSON.parse(stdout).coverage.commits]).toEqual([3, 2]);
  });

  it('does not wait for input that never comes', async () => {
    const box = sandbox();
    box.commit(leak());
    const child = spawn(process.execPath, [BINARY, ...PRE_PUSH], { cwd: box.dir, env: box.env });
    expect(await once(child, 'exit')).toEqual([3, null]);
  });

  it("uses git's input when a hook manager drops the arguments", async () => {
    const box = await withRemote({ files: CLEAN, install: false });
    const tip = box.commit(leak());
    box.git('reset', '-q', '--hard', 'HEAD~');
    const input = `refs/heads/x ${tip} refs/heads/x ${'0'.repeat(40)}\n`;
    expect((await box.run(PRE_PUSH, { input })).code).toBe(3);
  });

  it('passes before the first commit, and exits 4 on bad input or outside git', async () => {
    const box = sandbox();
    expect((await box.run(PRE_PUSH)).code).toBe(0);
    const failures = await Promise.all([
      box.run([...PRE_PUSH, 'origin', 'url'], { input: 'nonsense\n' }),
      box.run([...PRE_PUSH, 'origin', 'url'], { input: `a ${'1'.repeat(40)} b ${'0'.repeat(40)}\n` }),
      box.run(PRE_PUSH, { cwd: box.home }),
    ]);
    expect(failures).toMatchObject(
      ['line 1 of the input', 'has no object', 'not a git repository'].map((text) => ({
        code: 4,
        stderr: expect.stringContaining(text),
      })),
    );
  });
});
