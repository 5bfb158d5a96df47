import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { withRemote } from '../support/remote.js';
import { expectNoFragment, places, sandbox } from '../support/sandbox.js';
import { runTyping } from '../support/typing.js';
import { tokenFile, WAIVER_FILE, waiversOf } from '../support/waivers.js';

const random = seeded('init');
const INIT = ['--backend', 'offline', 'init'];
const leak = () => tokenFile(random.githubToken());
const open = ({ raised }) =>
  raised
    .filter(({ status }) => status !== 'WAIVED')
    .flatMap(places)
    .sort();
const failing = ({ checks }) => checks.filter(({ status }) => status === 'FAIL').flatMap(({ paths }) => paths);

async function importInto(box) {
  const result = await box.run([...INIT, '--yes', '--no-baseline', '--no-hook']);
  expect(result, result.stderr).toMatchObject({ code: 0 });
  return result.stdout;
}

it('sets a repository up in one run, and changes nothing in a second', async () => {
  const box = await withRemote({
    files: { 'sub/a.js': leak(), '.env': 'DEBUG=1\n', '.gitlab-ci.yml': 'build: {}\n' },
    install: false,
  });
  expect(await box.run(INIT)).toMatchObject({ code: 4, stderr: expect.stringContaining('give --yes') });
  const run = (host) => box.run([...INIT, '--yes', '--ci', host], { cwd: join(box.dir, 'sub') });
  expect((await run('github')).stdout).toMatch(
    /BLOCK sub\/a.js:1[\s\S]*Waived 1 finding[\s\S]*Installed[\s\S]*git add/,
  );
  expect((await run('gitlab')).stdout).toContain('under include');
  expect(box.git('status', '--short', '-uall').split('\n')).toEqual([
    '?? .github/workflows/secretscan.yml',
    '?? .gitlab/secretscan.yml',
    `?? ${WAIVER_FILE}`,
  ]);
  box.commit();
  const hook = box.read('.git/hooks/pre-push');
  expect(hook).toContain("pre-push '--backend=offline' --");
  for (const host of ['github', 'gitlab']) expect((await run(host)).stdout).toContain('verdict=PASS');
  expect([box.git('status', '--short'), box.read('.git/hooks/pre-push')]).toEqual(['', hook]);
  await box.expectPushed();
  box.commit({ 'b.js': leak() });
  await box.expectBlocked();
});

it('does on a terminal only what it is told to', async () => {
  const box = sandbox();
  box.commit({ 'a.js': leak(), '.gitleaksignore': '' });
  const { stderr } = await runTyping(box, INIT, ['n', 'no', '']);
  expect(stderr).toMatch(/Import .gitleaksignore\?[\s\S]*Accept 1 finding as a baseline\?[\s\S]*Install the hook/);
  expect([box.git('status', '--short'), existsSync(join(box.dir, '.git/hooks/pre-push'))]).toEqual(['', true]);
});

it("imports gitleaks' rules and allowlists, and lists what it cannot", async () => {
  const box = sandbox();
  const [acme, quoted] = [() => `acme_${random.chars(24)}`, random.githubToken()];
  const named = random.chars(16);
  box.commit({
    '.secretscan.toml': '# Ours.\r\ndisabled_rules = ["jwt"]\r\n',
    'ci/base.toml': `
      [extend]
      useDefault = true
      disabledRules = ["slack-bot-token", "private-key"]
      [[rules]]
      id = "acme.key"
      regex = 'x{40}'
      keywords = ["acme_"]
      [rules.allowlist]
      stopwords = ["Zebra"]`,
    '.gitleaks.toml': String.raw`
      [Extend]
      Path = "ci/base.toml"
      [allowlist]
      paths = ['^legacy/']
      regexes = ['${quoted}']
      [[rules]]
      id = "acme.key"
      description = "Acme's key"
      regex = '(acme_)(\w{20,})'
      secretGroup = 2
      entropy = 3
      [[rules.allowlists]]
      condition = "AND"
      paths = ['\.md$']
      regexTarget = "line"
      regexes = ['for example']
      [[rules]]
      id = "door-code"
      regex = '(door|gate): (\w+)'
      path = '\.txt$'
      [[rules.required]]
      id = "acme.key"
      [[rules]]
      id = "wallet"
      path = 'wallet\.dat$'
      [[rules]]
      id = "broken"
      regex = '(?<!a)b'
      [[rules]]
      id = "github-pat"
      [[rules.allowlists]]
      paths = ['^seed/']`,
    'a.txt': `${acme()}\nacme_${'ab'.repeat(12)}\n${acme()}zebra\ndoor: 4711\ngate: ${named}\n${quoted}\n`,
    'a.md': `for example ${acme()}\n${acme()}\ndoor: 4712\n`,
    'b.log': `for example ${acme()}\n`,
    'legacy/a.js': `${leak()}${acme()}\n${random.ed25519Pem()}`,
    'seed/a.js': leak() + acme(),
    'wallet.dat': random.bytes(100),
  });
  const scanText = () => box.run(['--backend', 'offline', 'scan']);
  expect((await scanText()).stderr).toContain('.gitleaks.toml is not imported');
  const stdout = await importInto(box);
  expect(stdout.match(/^Not carried over.*/gm)).toEqual([
    expect.stringMatching(/door-code.*'required'/),
    expect.stringMatching(/broken.*look-around/),
    expect.stringMatching(/private-key.*only a waiver/),
  ]);
  expectNoFragment(stdout, quoted, named);
  const report = await box.scan();
  expect(open(report)).toEqual(['a.md:2', 'a.txt:1', 'a.txt:4', 'a.txt:5', 'b.log:1', 'legacy/a.js:3', 'seed/a.js:2']);
  expect([failing(report), report.suppressions.disabledRules]).toEqual([['wallet.dat'], ['slack-token', 'jwt']]);
  const at = (place) => report.raised.find((finding) => places(finding).includes(place));
  expect([at('a.txt:1'), at('a.txt:4'), at('a.txt:5')]).toMatchObject([
    { title: "Acme's key", severity: 'P0' },
    { severity: 'P1' },
    { preview: '**** (len=16)' },
  ]);
  expect((await scanText()).stderr).toBe('');
  const settings = box.read('.secretscan.toml');
  expect(settings).toMatch(/^# Ours\.\r\n/);
  box.write({ '.secretscan.toml': settings.replace(/^imported.*\r\n/m, '') });
  await importInto(box);
  expect(box.read('.secretscan.toml').split('\r\n').sort()).toEqual(settings.split('\r\n').sort());
});

it('turns what gitleaks and detect-secrets pass over into waivers, each for its own file', async () => {
  const box = sandbox();
  const sha1 = (text) => createHash('sha1').update(text).digest('hex');
  const [moved, copied, password, real] = [leak(), leak(), random.password(), random.password()];
  const first = box.commit({ 'old.js': leak(), 'moved.js': moved });
  const allowed = box.commit({ 'old.js': '', 'whole.js': leak() });
  box.commit({
    'moved.js': leak() + moved,
    'tree.js': copied + leak(),
    'k.pem': random.ed25519Pem(),
    'b.py': `\npassword = "${password}"\nsecret = "${real}"\n${leak()}${leak()}`,
    '.gitleaks.toml': `[allowlist]\ncommits = ["${allowed}"]`,
    '.gitleaksignore': [
      '# A comment',
      `${first}:old.js:github-pat:1`,
      `${first}:moved.js:github-pat:1`,
      './tree.js:github-pat:1',
      'tree.js:aws-access-token:2',
      'k.pem:private-key:1',
      `${'a'.repeat(40)}:a.js:github-pat:1`,
      'docs/*',
    ].join('\r\n'),
    '.secrets.baseline': JSON.stringify({
      filters_used: [
        { path: 'detect_secrets.filters.regex.should_exclude_file', pattern: ['^skip/'] },
        { path: 'file://own.py::filter' },
      ],
      results: {
        'b.py': [
          { hashed_secret: sha1(password), line_number: 1 },
          { hashed_secret: sha1(real), line_number: 3, is_secret: true },
          { hashed_secret: sha1('ghp'), line_number: 4 },
        ],
      },
    }),
    'skip/a.js': leak(),
  });
  const stdout = await importInto(box);
  for (const told of [
    /line 8: it is no fingerprint/,
    /lacks the commit: .gitleaksignore line 7/,
    /own.py/,
    /b.py:3: an audit/,
    /nothing there: .gitleaksignore line 5/,
  ])
    expect(stdout).toMatch(told);
  expect(waiversOf(box).filter(({ history }) => history)).toMatchObject([{ path: 'old.js' }]);
  const expected = ['b.py:3', 'b.py:5', 'moved.js:1', 'tree.js:2'];
  const history = await box.scan(['--history']);
  expect([open(history), failing(history)]).toEqual([expected, []]);
  box.write({ 'copy.js': copied });
  expect(open(await box.scan())).toContain('copy.js:1');
});

it.each([
  ['.gitleaks.toml', '[[rules]\n', 'not valid TOML at line 1'],
  ['.gitleaks.toml', '[[rules]]\nregex = 3', "'rules[1].regex'"],
  ['.secrets.baseline', '{', 'not a JSON object'],
])('explains a damaged %s, and writes nothing', async (name, text, cause) => {
  const box = sandbox();
  box.commit({ [name]: text });
  expect(await box.run([...INIT, '--yes'])).toMatchObject({ code: 4, stderr: expect.stringContaining(cause) });
  expect(box.git('status', '--short')).toBe('');
});
