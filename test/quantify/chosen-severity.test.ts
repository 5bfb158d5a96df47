import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { sandbox } from '../support/sandbox.js';

const random = seeded('chosen severity');
const FILES = {
  'a.py': `token = "${random.githubToken()}"\n`,
  'b.py': `url = "postgres://app:${random.password()}@db.acme.io/shop"\n`,
  'test/c.py': `password = "${random.password()}"\n`,
  'd.py': 'password = "<your password>"\n',
  'e.txt': random.ed25519Pem(),
};

it("sets what a rule's findings do, but lowers no hard gate and raises nothing rejected", async () => {
  const box = sandbox();
  const table = '[severity]\n"*" = "note"\n"url-*" = "warn"\ngeneric-assignment = "block"\n';
  box.commit({ ...FILES, '.secretscan.toml': table });
  const outcomes = async (flags) =>
    Object.fromEntries((await box.scan(flags)).raised.map(({ locations, severity }) => [locations[0].path, severity]));
  expect(await outcomes([])).toEqual({ 'a.py': 'P3', 'b.py': 'P1', 'test/c.py': 'P0', 'e.txt': 'P0' });
  expect(await outcomes(['--strict'])).toEqual({ 'a.py': 'P0', 'b.py': 'P0', 'test/c.py': 'P3', 'e.txt': 'P0' });
});

it.each([
  ['jwt = "quiet"', /severity\.jwt.*block, warn or note/],
  ['jwts = "note"', /there is no rule 'jwts'/],
])('refuses %s', async (entry, message) => {
  const box = sandbox();
  box.write({ '.secretscan.toml': `[severity]\n${entry}\n` });
  expect(await box.run(['--backend', 'offline', 'scan'])).toMatchObject({
    code: 4,
    stderr: expect.stringMatching(message),
  });
});
