import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { expectNoFragment } from '../support/sandbox.js';
import { hosted, ZEROS } from './runner.js';

const random = seeded('action');
const leak = (path) => ({ [path]: `${random.githubToken()}\n` });

/** Main has an old finding, and `topic` is checked out at its tip. */
function project() {
  const box = hosted();
  box.commit(leak('old.txt'));
  const start = box.commit({ 'README.md': 'Hello' });
  box.git('checkout', '-q', '-b', 'topic');
  return { ...box, start };
}

async function waiveAll(box) {
  await box.scan(['--out', '../out']);
  expect((await box.run(['waive', '--all', '--reason', 'A fixture', '--out', '../out'])).code).toBe(0);
}

describe('a pull request', () => {
  it('passes beside an old finding, and leaves the checkout clean', async () => {
    const box = project();
    box.commit({ 'a.txt': 'a' });
    expect(await box.pullRequest('topic')).toMatchObject({
      code: 0,
      outputs: { verdict: 'PASS', score: '100' },
      changes: '',
    });
  });

  it('is blocked by a value that a later commit removes, from a shallow checkout', async () => {
    const box = project();
    const token = random.githubToken();
    box.commit({ 'a.txt': token });
    box.commit({ 'a.txt': 'a' });
    const { code, annotated, outputs, summary, stdout, stderr } = await box.pullRequest('topic');
    expect([code, annotated, outputs.verdict]).toEqual([3, ['a.txt'], 'BLOCK']);
    expect(summary).toContain('## secretscan: BLOCK');
    expect(JSON.parse(readFileSync(outputs['sarif-file'], 'utf8')).runs[0].results).toHaveLength(1);
    expect(readFileSync(`${outputs['report-folder']}/report.html`, 'utf8')).toContain('a.txt');
    expectNoFragment(stdout + stderr + summary, token);
  });

  it.each([
    ['a waiver', (box) => waiveAll(box)],
    ['an exclude', (box) => box.write({ '.secretscan.toml': 'exclude = ["a.txt"]\n' })],
    ['an inline allow', (box) => box.write({ 'a.txt': `${random.githubToken()} # secretscan:allow\n` })],
  ])('cannot excuse itself with %s', async (_, excuse) => {
    const box = project();
    box.write(leak('a.txt'));
    await excuse(box);
    box.commit();
    expect((await box.scan(['--range', 'main..topic', '--out', '../out'])).code).toBe(0);
    expect(await box.pullRequest('topic')).toMatchObject({ code: 3, annotated: ['a.txt'] });
    expect(await box.push('topic', ZEROS)).toMatchObject({ code: 3, annotated: ['a.txt'] });
  });

  it('passes when it is run again after its waiver has been merged', async () => {
    const box = project();
    box.commit(leak('a.txt'));
    await waiveAll(box);
    box.git('checkout', '-q', 'main');
    box.commit();
    expect(await box.pullRequest('topic', { baseSha: box.start })).toMatchObject({ code: 0, annotated: [] });
  });

  it('takes the settings of its own base, not of the default branch', async () => {
    const box = project();
    box.commit({ '.secretscan.toml': 'exclude = ["a.txt"]\n' });
    box.git('checkout', '-q', '-b', 'fix');
    box.commit({ ...leak('a.txt'), ...leak('b.txt') });
    expect((await box.pullRequest('fix', { base: 'topic' })).annotated).toEqual(['b.txt']);
  });

  it('is not blamed for what it merged from a base that the event is behind', async () => {
    const box = project();
    box.commit(leak('ours.txt'));
    box.git('checkout', '-q', 'main');
    box.commit(leak('theirs.txt'));
    box.git('checkout', '-q', 'topic');
    box.git('merge', '-q', 'main');
    expect((await box.pullRequest('topic', { baseSha: box.start })).annotated).toEqual(['ours.txt']);
  });

  it('cannot supply the git that is run', async () => {
    const box = project();
    box.write({ git: `#!/bin/sh\n: > '${box.root}/ran'\n` });
    chmodSync(`${box.dir}/git`, 0o755);
    box.commit();
    // With `.` first on PATH, a program is looked for as Windows does.
    const { code } = await box.pullRequest('topic', { path: `.:${box.bin}` });
    expect([code, existsSync(`${box.root}/ran`)]).toEqual([0, false]);
  });

  it('is scanned in the merge queue', async () => {
    const box = project();
    const sha = box.commit(leak('a.txt'));
    const event = { merge_group: { base_ref: 'refs/heads/main', base_sha: box.start, head_sha: sha } };
    const { annotated } = await box.runAction('merge_group', event, {
      ref: 'refs/heads/gh-readonly-queue/main/x',
      sha,
    });
    expect(annotated).toEqual(['a.txt']);
  });

  it('needs no credentials in a full checkout, and never passes a shallow one that it cannot deepen', async () => {
    const box = project();
    box.commit(leak('a.txt'));
    expect((await box.pullRequest('topic', { full: true, credentials: false })).annotated).toEqual(['a.txt']);
    const { code, stdout } = await box.pullRequest('topic', { credentials: false, inputs: { 'fail-on': 'never' } });
    expect([code, stdout]).toEqual([4, expect.stringMatching(/^::error .*fetch-depth: 0/)]);
  });
});

describe('a push', () => {
  it('is scanned from where the branch was', async () => {
    const box = project();
    const before = box.commit(leak('earlier.txt'));
    box.commit(leak('a.txt'));
    box.commit(leak('b.txt'));
    expect((await box.push('topic', before)).annotated).toEqual(['a.txt', 'b.txt']);
  });

  it('of a new branch or tag is scanned from the default branch', async () => {
    const box = project();
    box.commit(leak('a.txt'));
    const sha = box.commit({ 'b.txt': 'b' });
    expect((await box.push('topic', ZEROS)).annotated).toEqual(['a.txt']);
    box.git('tag', '-a', '-m', 'Release', 'v1');
    const event = { before: ZEROS, after: box.git('rev-parse', 'v1') };
    expect((await box.runAction('push', event, { ref: 'refs/tags/v1', sha })).annotated).toEqual(['a.txt']);
  });

  it.each(['merge', 'rebase'])('after a %s is not blamed for what the default branch gained', async (command) => {
    const box = project();
    const before = box.commit({ 'a.txt': 'a' });
    box.git('checkout', '-q', 'main');
    box.commit(leak('theirs.txt'));
    box.git('checkout', '-q', 'topic');
    box.git(command, '-q', 'main');
    box.commit(leak('ours.txt'));
    expect((await box.push('topic', before)).annotated).toEqual(['ours.txt']);
  });

  it('by force is scanned from the default branch if the remote has lost the old commit', async () => {
    const box = project();
    box.commit(leak('a.txt'));
    expect((await box.push('topic', 'f'.repeat(40))).annotated).toEqual(['a.txt']);
  });

  it.each([ZEROS, 'f'.repeat(40)])('to the default branch from %s is scanned from its first commit', async (before) => {
    expect((await project().push('main', before)).annotated).toEqual(['old.txt']);
  });

  it("to the default branch takes that branch's new settings", async () => {
    const box = project();
    box.git('checkout', '-q', 'main');
    box.commit({ ...leak('a.txt'), ...leak('b.txt'), '.secretscan.toml': 'exclude = ["a.txt"]\n' });
    expect((await box.push('main', box.start)).annotated).toEqual(['b.txt']);
  });

  it('that deletes a branch passes', async () => {
    const box = project();
    const event = { deleted: true, before: box.start, after: ZEROS };
    const { code, outputs } = await box.runAction('push', event, { ref: 'refs/heads/main', sha: box.start });
    expect([code, outputs.verdict]).toEqual([0, 'PASS']);
  });
});

describe('a sparse checkout', () => {
  it.each([
    ['auto', ['far/a.txt', 'gone.txt']],
    ['tree', ['far/a.txt', 'old.txt']],
    ['history', ['far/a.txt', 'gone.txt', 'old.txt']],
  ])('is scanned whole in the scope %s', async (scope, annotated) => {
    const box = project();
    box.commit({ ...leak('far/a.txt'), ...leak('gone.txt') });
    box.commit({ 'gone.txt': '' });
    const result = await box.pullRequest('topic', { sparse: true, inputs: { scope } });
    expect(result).toMatchObject({ code: 3, annotated, summary: expect.not.stringContaining('Could not read') });
  });

  it('fails if its files cannot be fetched', async () => {
    const box = project();
    box.commit(leak('far/a.txt'));
    const { code, stdout } = await box.pullRequest('topic', { sparse: true, full: true, credentials: false });
    expect([code, stdout]).toEqual([4, expect.stringMatching(/^::error .*sparse-checkout/)]);
  });
});

describe('the inputs', () => {
  it('choose the tree or all history, and a schedule gets the tree', async () => {
    const box = project();
    box.commit(leak('a.txt'));
    const onMain = { ref: 'refs/heads/main', sha: box.start };
    expect((await box.runAction('schedule', { repository: undefined }, onMain)).annotated).toEqual(['old.txt']);
    expect((await box.pullRequest('topic', { inputs: { scope: 'tree' } })).annotated).toEqual(['a.txt', 'old.txt']);
    const history = await box.runAction('schedule', {}, { ...onMain, inputs: { scope: 'history' } });
    expect(history.annotated).toEqual(['a.txt', 'old.txt']);
  });

  it('narrow the target, lower the gate and add flags', async () => {
    const box = project();
    box.commit({ ...leak('my app/a.txt'), ...leak('b.txt') });
    const inputs = { target: 'my app', 'fail-on': 'never', args: '--strict\n--verbose ' };
    const { code, annotated, outputs } = await box.pullRequest('topic', { inputs });
    expect([code, annotated, outputs.verdict]).toEqual([0, ['my app/a.txt'], 'BLOCK']);
  });

  it.each([
    [{ scope: 'all' }, 'takes auto, tree, history'],
    [{ target: 'nowhere' }, 'actions/checkout first'],
    [{ 'fail-on': 'sometimes' }, 'warn, block, never'],
    [{ args: '--nonsense' }, 'unknown option'],
  ])('are refused if they are %j', async (inputs, message) => {
    const { code, stdout, stderr, outputs } = await project().push('topic', ZEROS, { inputs });
    expect([code, outputs, stdout + stderr]).toEqual([4, {}, expect.stringContaining(message)]);
  });
});
