import { expect, it } from 'vitest';
import { clear, modelBox, SCEPTIC } from '../../support/model.js';
import { seeded } from '../../support/random.js';

const OWN = `db_password = "${seeded('uses').password()}"\n`;
const CALL = 'db.connect(\n  host=lookup("a)"),\n  password=db_password,\n)\n';
const usesSent = (box) =>
  Object.values(box.requests.findLast(({ task, lens }) => task === 'vote' && lens === SCEPTIC).items)[0].uses;

it.each([
  [CALL, ['passed to db.connect']],
  ['assert form.value == db_password\nif (db_password) {}\n', ['checked by an assertion', 'read']],
  ['headers = {"Authorization": f"Basic {db_password}"}\n', ['put in an authorization header']],
  ['old_db_password_hint()\n', ['not named again in this file']],
])('tells the model how %j uses the variable', async (rest, uses) => {
  const box = await modelBox({ 'src/db.py': `${OWN}\n\n\n${rest}` });
  await box.review();
  expect(usesSent(box)).toEqual(uses);
});

it('reads the version that was scanned, in any encoding, and takes a use as evidence', async () => {
  const box = await modelBox({}, { vote: () => clear({ quote: 'passed to db.connect' }) });
  box.commit();
  box.write({ 'app/db.py': Buffer.from(`\ufeff${OWN}${CALL}`.replaceAll('\n', '\r\n'), 'utf16le') });
  box.git('add', '.');
  box.write({ 'app/db.py': OWN });
  expect((await box.review(['--staged', '--target', 'app'])).gaps).toEqual([]);
  box.git('commit', '-qm', 'Connect');
  box.commit();
  expect((await box.review(['--range', 'HEAD~2..HEAD'])).gaps).toEqual([]);
  expect((await box.review()).gaps).toEqual([expect.stringContaining('no fitting fact or quote')]);
});
