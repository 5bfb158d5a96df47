import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { expectNoFragment, sandbox } from '../support/sandbox.js';

const random = seeded('errors');
const TOK = random.githubToken();
const LENS = '[[lenses]]\nid = "one"\ntitle = "One"\nguide = "Is it real?"\n';

function expectError({ code, stdout, stderr }, cause) {
  expect(stderr).toMatch(/^secretscan: [^\n]+\n$/);
  expect(stderr).toContain(cause);
  expect([code, stdout]).toEqual([4, '']);
  expectNoFragment(stderr, TOK);
}

describe('exit codes', () => {
  const files = {
    PASS: { 'a.txt': 'a' },
    WARN: { 'users.conf': `admin:$2b$12$${random.chars(53)}\n` },
    BLOCK: { 'a.txt': TOK },
  };

  it.each([
    ['PASS', [0, 0, 0]],
    ['WARN', [2, 0, 0]],
    ['BLOCK', [3, 3, 0]],
  ])('%s under warn, block and never, with the flag on either side', async (verdict, codes) => {
    const box = sandbox();
    box.commit(files[verdict]);
    const runs = [
      await box.run(['--fail-on', 'warn', 'scan']),
      await box.run(['scan']),
      await box.run(['scan', '--fail-on=never']),
    ];
    expect(runs.map(({ code }) => code)).toEqual(codes);
    for (const { stdout } of runs) expect(stdout).toMatch(new RegExp(`\\nverdict=${verdict} score=\\d+/100\\n$`));
  });

  it('is 0 for help and the version, and 4 with no command', async () => {
    const box = sandbox();
    expect(await box.run(['scan', '--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('--staged') });
    expect(await box.run(['--version'])).toMatchObject({ code: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/) });
    expect(await box.run([])).toMatchObject({ code: 4, stderr: expect.stringContaining('Usage:') });
  });
});

it.each([
  ['an unknown command', ['scna'], 'unknown command'],
  ['an unknown flag', ['scan', `--token=${TOK}`], 'unknown option'],
  ['a stray argument', ['describe', TOK], 'too many arguments'],
  ['a token as a path', ['scan', TOK], 'no such file or directory'],
  ['a bad choice', ['scan', '--format', TOK], '--format'],
  ['a bad number', ['scan', '--max-rounds', 'two'], 'whole number'],
  ['two scopes', ['scan', '--staged', '--history'], 'cannot be used with'],
  ['an unknown lens', ['scan', '--lenses', 'nosuch'], "no lens is named 'nosuch'"],
  ['a missing target', ['scan', '--target', `nosuch/${TOK}`], 'no such file or directory'],
  ['a bad revision', ['scan', '--range', 'nosuch..HEAD'], 'nosuch..HEAD'],
  ['a token as a revision', ['scan', '--range', `${TOK}..HEAD`], 'bad revision'],
  ['an option as a range', ['scan', '--range=--output=x..y'], '--range takes two revisions'],
  ['a file as the out folder', ['scan', '--out', 'a.txt'], 'out folder a.txt: it is a file'],
  ['an out folder below a file', ['scan', '--out', 'a.txt/runs'], 'not a directory'],
  ['a missing spec', ['scan', '--spec', 'nosuch.toml'], 'the spec nosuch.toml'],
  ['missing notes', ['scan', '--notes', 'nosuch.md'], 'the notes nosuch.md'],
])('refuses %s in one line, even with --fail-on never', async (_, args, cause) => {
  const box = sandbox();
  box.commit({ 'a.txt': 'a' });
  expectError(await box.run(['--fail-on', 'never', ...args]), cause);
});

it.each([
  ['a misspelled key', `name = "x"\nlabells = []\n${LENS}`, "unknown key 'labells'"],
  ['a misspelled key of a lens', `name = "x"\n${LENS.replace('guide', 'gide')}`, "unknown key 'lenses[1].gide'"],
  ['a lens with no id', `name = "x"\n${LENS.replace(/id = .*\n/, '')}`, "missing key 'lenses[1].id'"],
  ['a repeated lens', `name = "x"\n${LENS}${LENS}`, 'same id'],
  ['broken TOML', `name = "x"\ncontext = ${TOK}\n`, 'line 2'],
  ['a token as a key', `name = "x"\n${TOK} = 1\n${LENS}`, 'unknown key'],
  ['too many bytes', `#${'x'.repeat(2 ** 20)}`, 'larger than the limit'],
])('refuses a spec with %s', async (_, spec, cause) => {
  const box = sandbox();
  box.write({ '../spec.toml': spec });
  expectError(await box.run(['scan', '--spec', '../spec.toml']), cause);
});

it.each([['--history'], ['--staged'], ['--range=a..b']])('refuses %s outside a repository', async (flag) => {
  expectError(await sandbox({ git: false }).run(['scan', flag]), 'not a git repository');
});

it('names missing git', async () => {
  const box = sandbox();
  rmSync(join(box.bin, 'git'));
  expectError(await box.run(['scan']), 'cannot run git: it is not on PATH');
});

it('does not pass when git cannot list the scope', async () => {
  const box = sandbox();
  box.commit({ 'a.txt': 'a' });
  box.write({ '.git/index': 'damaged' });
  expectError(await box.run(['scan']), 'index');
});
