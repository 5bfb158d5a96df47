/** The real scanners, always with verification off. */
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { freshRsaPem, seeded } from '../support/random.js';
import { expectNoFragment, places, sandbox } from '../support/sandbox.js';

const VERSIONS = { gitleaks: '8.30.1', betterleaks: '1.10.1', trufflehog: '3.97.0', 'detect-secrets': '1.5.0' };
const TOOLS = Object.keys(VERSIONS);
/** Without the engine, a finding's sources are exactly the tools that reported it. */
const ONLY_TOOLS = ['--scanners', TOOLS.join()];
const random = seeded('real scanners');
const assigned = (token) => `github_token = "${token}"\n`;

function withTools() {
  const box = sandbox();
  box.link(...TOOLS);
  return box;
}

/** Every tool found each of the secrets at `expected`, and nothing else. */
function expectFoundByAll(report, expected) {
  expect(report.gaps).toEqual([]);
  expect(report.findings.flatMap(places).sort()).toEqual(expected.toSorted());
  for (const { sources } of report.findings) expect(sources.toSorted()).toEqual(TOOLS.toSorted());
}

describe('in every scope, each tool finds what would be published and nothing else', () => {
  it('the tree', async () => {
    const box = withTools();
    const [tracked, untracked, wide, stray, ignored, old] = Array.from({ length: 6 }, random.githubToken);
    box.commit({ 'gone.py': assigned(old) });
    box.git('rm', '-q', 'gone.py');
    box.commit({ '.gitignore': 'local.py\n', 'a.py': `\n${assigned(tracked)}${assigned(untracked)}` });
    box.write({
      'local.py': assigned(ignored),
      'wide é.py': Buffer.from(`\uFEFF\r\n\r\n${assigned(wide)}`, 'utf16le'),
      'stray.py': Buffer.from(`# café\n${assigned(stray)}`, 'latin1'),
      'named.tar.txt': 'text',
      'named.zip': 'text',
    });
    const report = await box.scan(ONLY_TOOLS);
    expectFoundByAll(report, ['a.py:2', 'a.py:3', 'wide é.py:3', 'stray.py:2']);
    expect(report.scanners).toMatchObject(
      TOOLS.map((name) => ({ name, version: VERSIONS[name], status: 'ok', hits: 4 })),
    );
    expectNoFragment(box.written(), tracked, untracked, wide, stray);
    expect(readdirSync(box.tmp)).toEqual([]);
  });

  it('the index', async () => {
    const box = withTools();
    const old = assigned(random.githubToken());
    box.commit({ 'a.py': old });
    box.write({ 'a.py': old + assigned(random.githubToken()) });
    box.git('add', 'a.py');
    box.write({ 'a.py': '', 'unstaged.py': assigned(random.githubToken()) });
    expectFoundByAll(await box.scan([...ONLY_TOOLS, '--staged']), ['a.py:2']);
  });

  it('a range and the history, with a merge resolution, a -diff file, a rename and a message', async () => {
    const box = withTools();
    const base = box.commit({
      'old.py': assigned(random.githubToken()),
      'a.py': 'base\n',
      '.gitattributes': '*.cfg -diff\n',
    });
    box.git('mv', 'old.py', 'moved.py');
    box.commit(
      { 'a.py': 'ours\n', 'x.cfg': assigned(random.githubToken()) },
      `Subject\n\n${assigned(random.githubToken())}`,
    );
    box.git('checkout', '-q', '-b', 'side', base);
    box.commit({ 'a.py': 'theirs\n' });
    box.git('checkout', '-q', 'main');
    await box.exec('git', ['merge', 'side']);
    const merge = box.commit({ 'a.py': assigned(random.githubToken()) }, 'Merge');
    box.commit({ 'a.py': 'clean\n' });

    const added = ['a.py:1', 'x.cfg:1', '(commit message):3'];
    const range = await box.scan([...ONLY_TOOLS, '--range', `${base}..HEAD`]);
    expectFoundByAll(range, added);
    expect(range.findings.flatMap(({ locations }) => locations)).toContainEqual(
      expect.objectContaining({ path: 'a.py', commit: merge }),
    );
    expectFoundByAll(await box.scan([...ONLY_TOOLS, '--history']), [...added, 'old.py:1', 'moved.py:1']);
  });

  it('a push', async () => {
    const box = withTools();
    box.git('init', '-q', '--bare', '../remote');
    box.git('remote', 'add', 'origin', '../remote');
    box.commit({ 'old.py': assigned(random.githubToken()) });
    box.git('push', '-q', '-u', 'origin', 'main');
    box.commit({ 'a.py': assigned(random.githubToken()) });
    box.commit({ 'a.py': 'clean\n' });
    const { code } = await box.run(['--backend', 'offline', 'pre-push', ...ONLY_TOOLS]);
    expect(code).toBe(3);
    expectFoundByAll(JSON.parse(box.read('.git/secretscan/state.json')), ['a.py:1']);
  });
});

it('makes one finding of each credential, however a tool reports it, and shows none of it', async () => {
  const box = withTools();
  const [id, secret, password, token, key] = [
    random.awsKeyId(),
    random.chars(40),
    random.password(),
    random.githubToken(),
    freshRsaPem(),
  ];
  const encoded = Buffer.from(`token ${token}`).toString('base64');
  box.write({
    'aws.ini': `aws_access_key_id = ${id}\naws_secret_access_key = ${secret}\n`,
    'db.py': `url = "postgres://app:${password}@db.internal/app"\n`,
    'encoded.txt': `one\ntwo\ndata ${encoded}\n`,
    'account.json': JSON.stringify({ private_key: key }),
    'parser.py': `HEADER = "${key.split('\n')[0]}"\n`,
  });
  const report = await box.scan(['--scanners', `builtin,${TOOLS.join()}`]);
  expect(Object.fromEntries(report.findings.map((finding) => [places(finding), finding.sources.toSorted()]))).toEqual({
    'aws.ini:1': ['betterleaks', 'builtin', 'detect-secrets', 'gitleaks', 'trufflehog'],
    'aws.ini:2': ['betterleaks', 'builtin', 'detect-secrets', 'gitleaks', 'trufflehog'],
    'db.py:1': ['betterleaks', 'builtin', 'detect-secrets', 'trufflehog'],
    'encoded.txt:3': ['betterleaks', 'builtin', 'gitleaks', 'trufflehog'],
    'account.json:1': ['betterleaks', 'builtin', 'detect-secrets', 'gitleaks', 'trufflehog'],
  });
  expect(report.findings).toHaveLength(5);
  expectNoFragment(box.written(), id, secret, password, token, encoded, key);
});

it('has each tool report a line with its own allow comment, so that --strict can disregard it', async () => {
  const box = withTools();
  const comments = '# pragma: allowlist secret gitleaks:allow trufflehog:ignore';
  box.write({ 'a.py': `${assigned(random.githubToken()).trim()} ${comments}\n` });
  const report = await box.scan(ONLY_TOOLS);
  expectFoundByAll(report, ['a.py:1']);
  expect(report.findings[0].status).toBe('WAIVED');
});

it('hides the other parts of a credential that betterleaks names', async () => {
  const box = withTools();
  const id = random
    .bytes(16)
    .toString('hex')
    .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  const [phrase, secret] = ['quietmapleriverstone', random.bytes(32).toString('base64')];
  box.write({ 'bot.txt': `POLY_API_KEY=${id}\nPOLY_PASSPHRASE_BOT=${phrase}\nPOLY_SECRET=${secret}\n` });
  const { findings } = await box.scan(['--scanners', 'betterleaks']);
  expect(findings.flatMap(places)).toEqual(expect.arrayContaining(['bot.txt:1', 'bot.txt:3']));
  expectNoFragment(box.written(), id, phrase, secret);
});
