// What each scope reads, through the real binary and real git.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { freshRsaPem, seeded } from '../support/random.js';
import { places, sandbox } from '../support/sandbox.js';

const random = seeded('cases-git');
const TOK = random.githubToken();
const check = (report, id) => report.checks.find((result) => result.id === id);
const commitsOf = ({ raised }) => raised.flatMap(({ locations }) => locations.map(({ commit }) => commit));

function startConflict(box) {
  const base = box.commit({ 'a.txt': 'base\n' });
  box.git('checkout', '-qb', 'side');
  box.commit({ 'a.txt': 'side\n', 'side.txt': 'side\n' });
  box.git('checkout', '-q', 'main');
  box.commit({ 'a.txt': 'main\n' });
  expect(() => box.git('merge', 'side')).toThrow();
  return base;
}

describe('commits', () => {
  it('names the merge whose resolution brought the token', async () => {
    const box = sandbox();
    const base = startConflict(box);
    const merge = box.commit({ 'a.txt': `${TOK}\n` });
    box.commit({ 'a.txt': 'clean\n' });
    expect(commitsOf(await box.scan(['--range', `${base}..HEAD`]))).toEqual([merge]);
    const history = await box.scan(['--history']);
    expect(commitsOf(history)).toEqual([merge]);
    expect(history.raised[0].inHead).toBe(false);
  });

  it('lists the current path after a rename, and raises nothing for the rename itself', async () => {
    const box = sandbox();
    box.commit({ 'old.txt': TOK });
    box.git('mv', 'old.txt', 'new.txt');
    expect((await box.scan(['--staged'])).verdict).toBe('PASS');
    box.commit();
    const { raised, coverage } = await box.scan(['--history']);
    expect(places(raised[0])).toEqual(['old.txt:1', 'new.txt:1']);
    expect(raised[0].inHead).toBe(true);
    expect(coverage).toMatchObject({ files: 1, commits: 2, messages: 2 });
    expect((await box.scan(['--range', 'HEAD~1..HEAD'])).verdict).toBe('PASS');
  });

  it('reads files that attributes and settings hide from a diff', async () => {
    const box = sandbox();
    box.commit({ '.gitattributes': '*.cfg -diff\n' });
    box.git('config', 'diff.external', 'false');
    box.write({ 'x.cfg': TOK });
    box.git('add', '-A');
    expect((await box.scan(['--staged'])).raised.flatMap(places)).toEqual(['x.cfg:1']);
    box.commit();
    for (const scope of [[], ['--history'], ['--range', 'HEAD~1..']]) {
      expect((await box.scan(scope)).raised.flatMap(places)).toEqual(['x.cfg:1']);
    }
  });

  it('reads commit, tag and note messages, and blobs that only a tag names', async () => {
    const box = sandbox();
    box.commit({ 'a.txt': 'a' });
    const commit = box.commit({}, `Subject\n\nUse ${TOK}`);
    const range = await box.scan(['--range', 'HEAD~1..HEAD']);
    expect(range.raised[0].locations).toEqual([
      {
        path: '(commit message)',
        line: 3,
        column: 5,
        commit,
        author: 'Test <test@example.com>',
        date: expect.any(String),
      },
    ]);
    box.git('tag', '-am', random.githubToken(), 'v1');
    box.git('notes', 'add', '-m', random.githubToken());
    box.write({ '../loose.txt': random.githubToken() });
    box.git('tag', 'blob', box.git('hash-object', '-w', '../loose.txt'));
    const paths = (await box.scan(['--history'])).raised.map(({ locations }) => locations[0].path);
    expect(paths.sort()).toEqual(['(commit message)', '(tag message)', '(tagged blob)', commit].sort());
  });

  it('names the commit that added a token which the next one removed', async () => {
    const box = sandbox();
    const base = box.commit({ 'a.txt': 'a' });
    const added = box.commit({ 'a.txt': TOK });
    box.commit({ 'a.txt': `${TOK}\nmore` });
    box.commit({ 'a.txt': 'a' });
    const report = await box.scan(['--range', `${base}..HEAD`]);
    expect(report.code).toBe(3);
    expect(commitsOf(report)).toEqual([added]);
  });

  it('passes a typo fix beside an old finding, but not its copy in another file', async () => {
    const box = sandbox();
    box.commit({ 'a.txt': `teh value\n${TOK}\n` });
    box.write({ 'a.txt': `the value\n\n${TOK}\n` });
    box.git('add', '-A');
    expect(await box.scan(['--staged'])).toMatchObject({ verdict: 'PASS', findings: [] });
    box.commit();
    expect(await box.scan(['--range', 'HEAD~1..HEAD'])).toMatchObject({ verdict: 'PASS', findings: [] });
    box.commit({ 'b.txt': TOK });
    expect((await box.scan(['--range', 'HEAD~2..HEAD'])).raised.flatMap(places)).toEqual(['b.txt:1']);
  });

  it('scans the real commit and not its replacement', async () => {
    const box = sandbox();
    const base = box.commit({ 'a.txt': 'a' });
    const clean = box.commit({ 'a.txt': 'b' });
    box.git('reset', '-q', '--hard', base);
    box.git('replace', box.commit({ 'a.txt': TOK }), clean);
    expect((await box.scan(['--range', `${base}..HEAD`])).verdict).toBe('BLOCK');
  });

  it('calls shallow history incomplete, with the command that mends it', async () => {
    const box = sandbox();
    box.commit({ 'a.txt': TOK });
    box.commit({ 'a.txt': 'clean' });
    box.git('clone', '-q', '--depth', '1', `file://${box.dir}`, '../shallow');
    const { stdout, code } = await box.run(['scan', '--history', '--target', '../shallow', '--fail-on', 'warn']);
    expect(stdout).toContain('git fetch --unshallow');
    expect(code).toBe(2);
    expect(JSON.parse(box.read('runs/state.json')).complete).toBe(false);
  });

  it('keeps every scope to a target below the top, with paths relative to it', async () => {
    const box = sandbox();
    box.commit({ 'a.txt': 'a' });
    box.write({ 'app/lib/in.txt': TOK, 'out.txt': random.githubToken() });
    box.git('add', '-A');
    const found = async (...args) => (await box.scan(args)).raised.flatMap(places);
    expect(await found('--staged', '--target', 'app')).toEqual(['lib/in.txt:1']);
    box.commit();
    for (const scope of [[], ['--history'], ['--range', 'HEAD~1..HEAD']]) {
      expect(await found(...scope, '--target', 'app')).toEqual(['lib/in.txt:1']);
      expect(await found(...scope, '--target', 'app/lib/in.txt')).toEqual(['in.txt:1']);
    }
  });
});

describe('the index', () => {
  it('is read and not the disk, before the first commit too', async () => {
    const box = sandbox();
    box.write({ 'a.txt': TOK });
    box.git('add', 'a.txt');
    box.write({ 'a.txt': 'clean', 'b.txt': random.githubToken() });
    const { code, raised } = await box.scan(['--staged']);
    expect([code, raised.flatMap(places)]).toEqual([3, ['a.txt:1']]);
  });

  it('is the one that GIT_INDEX_FILE names', async () => {
    const box = sandbox();
    box.commit({ 'a.txt': 'a' });
    box.write({ 'a.txt': TOK });
    const env = { GIT_INDEX_FILE: join(box.root, 'other-index') };
    await box.exec('git', ['add', 'a.txt'], { env });
    expect((await box.scan(['--staged'], { env })).verdict).toBe('BLOCK');
    expect((await box.scan(['--staged'])).verdict).toBe('PASS');
  });

  it('in a merge, raises what the resolution adds and not what the other side had', async () => {
    const box = sandbox();
    box.commit({ 'a.txt': 'base\n' });
    box.git('checkout', '-qb', 'side');
    box.commit({ 'side.txt': random.githubToken() });
    box.git('checkout', '-q', 'main');
    box.git('merge', '--no-ff', '--no-commit', 'side');
    box.write({ 'a.txt': TOK });
    box.git('add', '-A');
    expect((await box.scan(['--staged'])).raised.flatMap(places)).toEqual(['a.txt:1']);
  });
});

describe('the tree', () => {
  it('passes an ignored file unless asked, and blocks a tracked one that was ignored later', async () => {
    const box = sandbox();
    box.commit({ '.gitignore': '.env\n' });
    box.write({ '.env': `TOKEN=${TOK}\n` });
    expect(await box.scan()).toMatchObject({ verdict: 'PASS', coverage: { ignored: 1 } });
    const included = await box.scan(['--include-ignored']);
    expect([included.verdict, check(included, 'gitignore_coverage').status]).toEqual(['BLOCK', 'WARN']);
    box.commit({ 'node_modules/a.txt': TOK });
    box.commit({ '.gitignore': '.env\nnode_modules\n' });
    expect((await box.scan()).raised.flatMap(places)).toEqual(['node_modules/a.txt:1']);
  });

  it('scans an ignored folder that is named as the target', async () => {
    const box = sandbox();
    box.commit({ '.gitignore': 'dist/\n', 'dist/a.js': TOK });
    expect((await box.scan(['--target', 'dist'])).raised.flatMap(places)).toEqual(['a.js:1']);
  });

  it('leaves out dependency folders outside git', async () => {
    const box = sandbox({ git: false });
    box.write({ 'src/a.js': TOK, 'node_modules/b.js': random.githubToken() });
    const report = await box.scan();
    expect([report.raised.flatMap(places), report.coverage.ignored]).toEqual([['src/a.js:1'], 1]);
  });

  it('lists a submodule as skipped', async () => {
    const box = sandbox();
    const inner = sandbox();
    inner.commit({ 'a.txt': TOK });
    box.git('update-index', '--add', '--cacheinfo', `160000,${inner.git('rev-parse', 'HEAD')},lib`);
    box.git('clone', '-q', inner.dir, 'lib');
    box.git('commit', '-qm', 'Add');
    for (const scope of [[], ['--history']]) {
      expect((await box.scan(scope)).coverage.skipped).toEqual([{ path: 'lib', reason: 'submodule' }]);
    }
    expect((await box.run(['scan'])).stdout).toContain('1 submodule');
  });

  it('reads from git what a sparse checkout leaves off the disk, and not what was deleted', async () => {
    const box = sandbox();
    box.commit({ 'far/a.txt': TOK, 'near/a.txt': random.githubToken() });
    box.git('sparse-checkout', 'set', 'near');
    rmSync(join(box.dir, 'near/a.txt'));
    const report = await box.scan();
    expect([report.raised.flatMap(places), report.complete]).toEqual([['far/a.txt:1'], true]);
  });

  it('scans all of the out folder but its own files, and has git ignore one that it made', async () => {
    const box = sandbox();
    box.commit({ 'a.txt': 'a' });
    await box.scan();
    expect(box.git('status', '--porcelain')).toBe('');
    box.write({ 'mine/old.txt': TOK });
    await box.scan(['--out', 'mine']);
    expect(await box.scan(['--out', 'mine'])).toMatchObject({ verdict: 'BLOCK', coverage: { files: 2, excluded: 3 } });
    expect((await box.scan(['--out', '.'])).verdict).toBe('BLOCK');
  });
});

describe('checks', () => {
  const certificate = `subject=CN = test\n-----BEGIN CERTIFICATE-----\n${random.bytes(48).toString('base64')}\n-----END CERTIFICATE-----\n`;

  it('fail on sensitive files, tracked or about to be, but not on public material', async () => {
    const box = sandbox();
    box.commit({ 'ca.pem': certificate, '.env.example': 'PORT=1\n', 'empty.key': '' });
    box.write({ 'new.pem': certificate });
    const clean = await box.scan();
    expect([clean.verdict, ...clean.checks.map(({ status }) => status)]).toEqual(['PASS', 'WARN', 'PASS', 'PASS']);
    box.commit({
      'app/.env': 'DB_PASS=abc\n',
      'store.p12': random.bytes(2000),
      'both.pem': certificate + freshRsaPem(),
    });
    box.write({ 'server.key': 'something' });
    const report = await box.scan();
    expect(check(report, 'tracked_sensitive_files')).toMatchObject({
      status: 'FAIL',
      paths: ['app/.env', 'both.pem', 'store.p12'],
    });
    expect(check(report, 'gitignore_coverage')).toMatchObject({ status: 'FAIL', paths: ['server.key'] });
    expect(check(report, 'candidate_volume').status).toBe('WARN');
  });

  it('pass when git ignores every required pattern, however it is spelled', async () => {
    const box = sandbox();
    box.commit({ '.gitignore': '.env*\r\n**/*.pem\r\n*.[kK]ey\r\nid_*\r\n' });
    expect(check(await box.scan(), 'gitignore_coverage').status).toBe('PASS');
  });
});

it('takes a path that begins with a parenthesis for a file like any other', async () => {
  const box = sandbox();
  const password = random.chars(20);
  const paths = ['auth/login.ts', '(auth)/login.ts'];
  const files = (version) =>
    Object.fromEntries(
      paths.map((path) => [
        path,
        `// ${path} ${version}\nlet password = "${password}";\nlet dbPassword = hunter2value;\n`,
      ]),
    );
  for (const version of [1, 2, 3]) box.commit(files(version));
  const { findings } = await box.scan(['--history']);
  expect(findings.flatMap(places).sort()).toEqual([...paths, ...paths].map((path) => `${path}:2`).sort());
  await box.run(['improve', '--backend', 'offline']);
  expect(box.read('runs/improve.md').split('Take the values out')[1]).toContain('(auth)/login.ts:2');
});
