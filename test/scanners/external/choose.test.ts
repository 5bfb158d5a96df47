import { chmodSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sandbox } from '../../support/sandbox.js';
import { fakeTool, oddToken, random, runOf, spyOn, TOOLS } from './stand-ins.js';

const names = (report) => report.scanners.map(({ name }) => name);

function withTools(...tools) {
  const box = sandbox();
  for (const tool of tools) fakeTool(box, tool);
  box.write({ 'a.txt': `note: ${oddToken()}\n` });
  return box;
}

it('runs what is on PATH, with betterleaks in place of gitleaks, and makes one finding of one secret', async () => {
  const report = await withTools(...TOOLS).scan();
  expect(names(report)).toEqual(['builtin', 'betterleaks', 'trufflehog', 'detect-secrets']);
  expect(runOf(report, 'betterleaks')).toMatchObject({
    version: '9.8.7',
    status: 'ok',
    hits: 1,
    notes: ['Stands in for gitleaks.'],
  });
  expect(runOf(report, 'betterleaks').durationMs).toBeGreaterThan(0);
  expect(report.findings).toMatchObject([
    { status: 'CONFIRMED', sources: ['betterleaks', 'trufflehog', 'detect-secrets'] },
  ]);
  expect(report).toMatchObject({ verdict: 'BLOCK', complete: true });
});

it('runs exactly the scanners that are named', async () => {
  const box = withTools(...TOOLS);
  box.write({ 'b.txt': random.githubToken() });
  expect(names(await box.scan(['--scanners', 'builtin']))).toEqual(['builtin']);
  const report = await box.scan(['--scanners', 'betterleaks, TruffleHog,gitleaks,gitleaks']);
  expect(names(report)).toEqual(['gitleaks', 'betterleaks', 'trufflehog']);
  expect(report.findings.map(({ locations }) => locations[0].path)).toEqual(['a.txt']);
});

it.each([
  ['gitleaks', 'gitleaks is not on PATH'],
  ['builtin,gitleeks', "no scanner named 'gitleeks'; choose from builtin, gitleaks,"],
])('refuses --scanners %s', async (list, message) => {
  const { code, stderr } = await withTools('betterleaks').run(['--backend', 'offline', 'scan', '--scanners', list]);
  expect(code).toBe(4);
  expect(stderr).toContain(message);
});

it('takes no program from a relative entry of PATH, nor one that cannot be run', async () => {
  const box = withTools('gitleaks', 'trufflehog');
  renameSync(join(box.bin, 'gitleaks'), join(box.dir, 'gitleaks'));
  chmodSync(join(box.bin, 'trufflehog'), 0o644);
  expect(names(await box.scan([], { env: { PATH: `${box.bin}:.:` } }))).toEqual(['builtin']);
});

it('turns verification off unless asked, and says so', async () => {
  const box = withTools();
  const [hog, detect] = ['trufflehog', 'detect-secrets'].map((name) => spyOn(box, name, 'args'));
  expect(runOf(await box.scan(), 'trufflehog').notes.join()).toContain('--verify');
  expect(hog()).toEqual(expect.arrayContaining(['--no-update', '--no-verification']));
  expect(box.read('runs/report.md')).toContain('--verify');

  expect(runOf(await box.scan(['--verify']), 'trufflehog').notes).toEqual(['Verification was on.']);
  expect(hog()).toContain('--no-update');
  expect(hog()).not.toContain('--no-verification');
  expect(detect()).toContain('--no-verify');
});

it('says when --verify has nothing to act on', async () => {
  const { stderr } = await withTools('gitleaks').run(['--backend', 'offline', 'scan', '--verify']);
  expect(stderr).toContain('--verify has no effect');
});

it('passes on no credential, no setting and nothing of a hook', async () => {
  const box = withTools();
  const seen = spyOn(box, 'trufflehog', 'process.env');
  const env = {
    GIT_INDEX_FILE: join(box.dir, '.git/index'),
    PRE_COMMIT: '1',
    GITLEAKS_CONFIG: 'x',
    OPENAI_API_KEY: 'x',
    HTTPS_PROXY: 'x',
  };
  await box.scan([], { env });
  expect(Object.keys(seen()).sort()).toEqual(['HOME', 'NO_COLOR', 'PATH', 'PYTHONUTF8', 'TEMP', 'TMP', 'TMPDIR']);
  await box.scan(['--verify'], { env });
  expect(seen().HTTPS_PROXY).toBe('x');
});

it('runs the tools at the same time', async () => {
  const box = withTools();
  const meet = (own, other) => `fs.writeFileSync('${box.root}/${own}', '');
    const timer = setInterval(() => { if (fs.existsSync('${box.root}/${other}')) { clearInterval(timer); report(odd); } }, 10);`;
  fakeTool(box, 'gitleaks', meet('first', 'second'));
  fakeTool(box, 'trufflehog', meet('second', 'first'));
  expect((await box.scan()).findings).toMatchObject([{ sources: ['gitleaks', 'trufflehog'] }]);
});
