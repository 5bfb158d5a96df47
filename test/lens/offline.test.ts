import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { places, sandbox } from '../support/sandbox.js';

const random = seeded('offline');
const PW = random.password();
const WEAK = `sunshine${random.int(90) + 10}`;
const HASH = `$2b$12$${random.chars(53)}`;
const assign = (value) => `db_password = "${value}"\n`;
const url = (password, host) => `DATABASE_URL=postgres://app:${password}@${host}/shop\n`;

async function scanFiles(files, ...flags) {
  const box = sandbox();
  box.write(files);
  return box.scan(flags);
}

it.each([
  ['a weak password in a test', 'test/login_test.py', assign(WEAK), 'P3', 'PASS'],
  ['a random password in a test', 'test/login_test.py', assign(PW), 'P3', 'PASS'],
  ['a random password for a remote host in the docs', 'docs/setup.md', url(PW, 'db.acme.io'), 'P2', 'WARN'],
  ['a weak password for localhost', 'run.sh', url(WEAK, 'localhost'), 'P3', 'PASS'],
  ['a chosen password in source', 'src/db.py', assign(WEAK), 'P0', 'BLOCK'],
  ['a chosen password in production', 'config/production.toml', assign(WEAK), 'P0', 'BLOCK'],
  ['a password hash in configuration', 'users.conf', `admin:${HASH}\n`, 'P2', 'WARN'],
  ['an encoded chosen password', 'app.yml', `password: ${btoa(WEAK + WEAK)}\n`, 'P0', 'BLOCK'],
  ['a chosen signing key', 'src/app.py', `KEY = os.getenv("SECRET_KEY", "${WEAK}!")\n`, 'P0', 'BLOCK'],
  ['a random password in a docstring', 'src/db.py', `def f():\n  """Use:\n  ${assign(PW)}  """\n`, 'P2', 'WARN'],
  ['a random password after a docstring', 'src/db.py', `def f():\n  """Use."""\n  ${assign(PW)}`, 'P0', 'BLOCK'],
  ['a random password in production', 'config/production.toml', assign(PW), 'P0', 'BLOCK'],
  ['a random password in source', 'src/db.py', assign(PW), 'P0', 'BLOCK'],
])('confirms %s', async (_title, path, text, severity, verdict) => {
  for (const flags of [[], ['--lenses', 'compliance_exposure']]) {
    const report = await scanFiles({ [path]: text }, ...flags);
    expect(report.findings).toMatchObject([{ status: 'CONFIRMED', severity }]);
    expect(report.verdict).toBe(verdict);
  }
});

it('rejects a doubtful value by vote, and settles junk without asking a lens', async () => {
  const { findings, verdict } = await scanFiles({
    'test/users.py': `stored = "${HASH}"\n`,
    'src/names.py': 'ACCESS_TOKEN = "access_token"\npassword = "<password>"\n',
  });
  const outcomes = findings.map((finding) => [places(finding)[0], finding.status, finding.ballots.length > 0]);
  expect(outcomes.sort()).toEqual([
    ['src/names.py:1', 'REJECTED', false],
    ['src/names.py:2', 'REJECTED', false],
    ['test/users.py:1', 'REJECTED', true],
  ]);
  expect(verdict).toBe('PASS');
});

it("gives the scorer's reasons without quoting the repository", async () => {
  const { raised } = await scanFiles({ 'src/db.py': `zanzibar_password = "${WEAK}"\n` });
  const { text } = raised[0].facts.find(({ id }) => id === 'scored-likely');
  expect(text).toMatch(/\(\d+%, chiefly from (?:its|the|how) /);
  expect(text).not.toMatch(/zanzibar|sunshine/);
});

it('judges a value by its worst occurrence', async () => {
  const { raised } = await scanFiles({ 'a/test/db_test.py': assign(PW), 'z/settings.py': `get("token", "${PW}")\n` });
  expect(raised).toMatchObject([{ severity: 'P0' }]);
  expect(places(raised[0])).toEqual(['z/settings.py:1', 'a/test/db_test.py:1']);
});

it('lists a common word only where it is a credential', async () => {
  const label = 'SESSION_TOKEN = "postgres"\n';
  const { raised, findings } = await scanFiles({
    'a.py': label,
    'compose.yml': 'POSTGRES_PASSWORD: postgres\n',
    'z.py': label,
  });
  expect(raised.map(places)).toEqual([['compose.yml:1']]);
  expect(findings.filter(({ status }) => status === 'REJECTED').map(places)).toEqual([['a.py:1', 'z.py:1']]);
  expect(new Set(findings.map(({ id }) => id)).size).toBe(2);
});
