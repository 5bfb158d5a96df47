import { describe, expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { withRemote } from '../support/remote.js';
import { expectNoFragment, sandbox } from '../support/sandbox.js';
import { passwordFile, tokenFile, waive, weakPassword } from '../support/waivers.js';

const random = seeded('rounds');
const leak = () => tokenFile(random.githubToken());
const next = (box, args = [], options = {}) => box.scan(['--prior', 'runs', ...args], options);
const fates = ({ prior }) => Object.fromEntries(prior.map(({ locations, status }) => [locations[0].path, status]));

async function afterFirstRound(files, args) {
  const box = sandbox();
  box.commit(files);
  return { box, first: await box.scan(args) };
}

it('says what became of each secret, counts one that is still open once, and can write over its prior', async () => {
  const { box, first } = await afterFirstRound({
    'fixed.js': leak(),
    'open.js': leak(),
    'rotated.js': leak(),
    'waived.js': leak(),
  });
  await waive(box, first.findings[2].id, '--rotated');
  await waive(box, first.findings[3].id);
  box.commit({ 'fixed.js': '', 'new.js': leak() });
  const { stdout } = await box.run(['--backend', 'offline', 'scan', '--prior', 'runs/state.json']);
  const second = JSON.parse(box.read('runs/state.json'));
  expect(fates(second)).toEqual({
    'fixed.js': 'FIXED',
    'open.js': 'STILL_OPEN',
    'rotated.js': 'ROTATED',
    'waived.js': 'STILL_OPEN',
  });
  expect(second).toMatchObject({ round: 2, score: 50 });
  expect(stdout).toContain('Since last round: 2 still open, 1 rotated, 1 fixed, 1 new.');
  expect(stdout).toMatch(/FIXED .*history still holds it/);
  expect(box.read('runs/report.md')).toMatch(/## Since last round[\s\S]*\| FIXED \|/);

  box.commit({ 'open.js': '', 'new.js': '' });
  expect(await next(box)).toMatchObject({
    round: 3,
    verdict: 'PASS',
    prior: [{ status: 'FIXED' }, { status: 'FIXED' }],
  });
});

it.each([
  ['the same key', {}],
  ['another key', { SECRETSCAN_KEY: 'another' }],
])('does not take a move among the fixtures for a fix, under %s', async (_, env) => {
  const { box } = await afterFirstRound({
    'src/db.toml': passwordFile(random.password()),
    'src/pay.js': `const apiKey = "${random.password()}";\n`,
  });
  box.git('mv', 'src', 'test');
  expect((await box.scan(['--out', '../plain'])).verdict).not.toBe('BLOCK');
  const second = await next(box, [], { env });
  expect(Object.values(fates(second))).toEqual(['STILL_OPEN', 'STILL_OPEN']);
  expect(second).toMatchObject({ verdict: 'BLOCK', raised: [{ severity: 'P0' }, { severity: 'P0' }] });
});

it('tells a changed password from the old one only under the same key', async () => {
  const { box } = await afterFirstRound({ 'db.toml': passwordFile(random.password()) });
  box.commit({ 'db.toml': passwordFile(random.password()) });
  expect(fates(await next(box, ['--out', '../a'], { env: { SECRETSCAN_KEY: 'another' } }))).toEqual({
    'db.toml': 'STILL_OPEN',
  });
  expect(fates(await next(box))).toEqual({ 'db.toml': 'FIXED' });
});

describe('looking less is not fixing', () => {
  it.each([
    ['--staged', ['--staged']],
    ['a range', ['--range', 'HEAD..HEAD']],
    ['a subfolder', ['--target', 'sub']],
    ['one file', ['--target', 'sub/b.txt']],
  ])('%s leaves it UNKNOWN, until a later round looks', async (_, args) => {
    const { box } = await afterFirstRound({ 'a.js': leak(), 'sub/b.txt': 'b\n' });
    expect(await next(box, args)).toMatchObject({ verdict: 'WARN', prior: [{ status: 'UNKNOWN' }] });
    expect(await next(box)).toMatchObject({ round: 3, verdict: 'BLOCK', prior: [{ status: 'STILL_OPEN' }] });
  });

  it('nor is moving it to an excluded folder, or disabling or deleting its rule', async () => {
    const rule = `[[rules]]\nid = "acme"\npattern = 'ACME-\\d+'`;
    const { box, first } = await afterFirstRound({
      'a.js': leak(),
      'b.txt': random.awsKeyId(),
      'c.txt': 'ACME-123456',
      '.secretscan.toml': rule,
    });
    const { ruleId } = first.raised.find(({ locations }) => locations[0].path === 'b.txt');
    box.commit({
      'a.js': '',
      'hidden/a.js': box.read('a.js'),
      '.secretscan.toml': `exclude = ["hidden"]\ndisabled_rules = ["${ruleId}"]`,
    });
    expect(fates(await next(box))).toEqual({ 'a.js': 'UNKNOWN', 'b.txt': 'UNKNOWN', 'c.txt': 'UNKNOWN' });
  });

  it('nor is dropping --include-ignored', async () => {
    const { box } = await afterFirstRound({ '.gitignore': 'local.js\n', 'local.js': leak() }, ['--include-ignored']);
    expect(fates(await next(box))).toEqual({ 'local.js': 'UNKNOWN' });
  });

  it('nor is deleting from the tree what was found in history, until history is rewritten or it is rotated', async () => {
    const { box, first } = await afterFirstRound({ 'a.js': leak(), 'b.toml': passwordFile(weakPassword(random)) }, [
      '--history',
    ]);
    box.commit({ 'a.js': '', 'b.toml': '' });
    expect(fates(await next(box))).toEqual({ 'a.js': 'UNKNOWN', 'b.toml': 'UNKNOWN' });
    await waive(box, first.raised[1].id, '--rotated');
    expect(fates(await next(box))).toEqual({ 'a.js': 'UNKNOWN', 'b.toml': 'ROTATED' });
    box.git('reset', '-q', '--soft', box.git('commit-tree', '-m', 'Squashed', 'HEAD^{tree}'));
    expect(await next(box, ['--history'])).toMatchObject({
      verdict: 'PASS',
      prior: [{ status: 'FIXED', reason: 'It is gone.' }],
    });
  });

  it('nor is committing what was staged', async () => {
    const box = sandbox();
    box.write({ 'a.js': leak(), 'b.js': leak() });
    box.git('add', '-A');
    await box.scan(['--staged']);
    box.commit({ 'b.js': '' });
    expect(fates(await next(box, ['--staged']))).toEqual({ 'a.js': 'UNKNOWN', 'b.js': 'FIXED' });
  });
});

it("follows a blocked push from the hook's report to the mended commit", async () => {
  const box = await withRemote({ files: { 'a.js': '' } });
  box.commit({ 'a.js': leak() });
  await box.expectBlocked();
  box.write({ 'a.js': '// Mended.\n' });
  box.git('commit', '-qa', '--amend', '--no-edit');
  const { code, stdout } = await box.run(['--backend', 'offline', 'pre-push', '--prior', '.git/secretscan']);
  expect([code, stdout]).toEqual([0, expect.stringContaining('Since last round: 1 fixed, 0 new.')]);
});

it('masks what an edited state file holds, and says that it cannot read notes offline', async () => {
  const { box } = await afterFirstRound({ 'a.js': leak() });
  const token = random.githubToken();
  box.write({
    '../state.json': box.read('runs/state.json').replaceAll('a.js', token),
    'a.js': '',
    '../notes': 'All rotated.',
  });
  const { stdout, stderr } = await box.run(['--backend', 'offline', 'scan', '--prior', '..', '--notes', '../notes']);
  expect(stdout).toContain('FIXED');
  expect(stderr).toContain('only a model reads --notes');
  expectNoFragment(stdout + box.written(), token);
});
