import { expect, it } from 'vitest';
import { clear, LIVENESS, modelBox, raise, SCEPTIC } from '../../support/model.js';
import { seeded } from '../../support/random.js';

const random = seeded('cards');
const cardsFor = ({ requests }, lens, task = 'vote') =>
  requests.filter((it) => it.lens === lens && it.task === task).flatMap(({ items }) => Object.values(items));

it('shows each lens the facts of its own question, and in a debate those that others cited', async () => {
  const text = `db_password = "${random.password()}"\n\n\n\nconnect(db_password)\n`;
  const vote = (_, { lens }) =>
    lens === SCEPTIC ? raise({ facts: ['credential-name'] }) : clear({ quote: 'db_password' });
  const box = await modelBox({ 'src/db.py': text }, { vote });
  await box.reviewByDefault(['--review', 'full']);
  const [[liveness], [sceptic]] = [LIVENESS, SCEPTIC].map((lens) => cardsFor(box, lens));
  expect(sceptic).toMatchObject({ name: 'db_password', uses: ['passed to connect'] });
  expect([liveness.name, liveness.uses]).toEqual(['db_password', undefined]);
  const cards = [sceptic, liveness, cardsFor(box, LIVENESS, 'move')[0]];
  expect(cards.map(({ incriminating }) => 'credential-name' in incriminating)).toEqual([true, false, true]);
});

it('names other files only for a value that is no ordinary word', async () => {
  const both = (name, value) => ['a', 'b'].map((folder) => [`${folder}/${name}`, `DB_PASSWORD=${value}\n`]);
  const box = await modelBox(
    Object.fromEntries([...both('random.env', random.password()), ...both('word.env', 'postgres')]),
  );
  await box.reviewByDefault();
  expect(cardsFor(box, SCEPTIC).map(({ alsoIn }) => alsoIn)).toEqual([['b/random.env'], undefined]);
});

it('leaves out of a quick look only what the path and the name say already', async () => {
  const box = await modelBox({ 'src/db.py': `db_password = "${random.password()}"\n` });
  await box.reviewByDefault();
  await box.reviewByDefault(['--review', 'full']);
  const [quick, { what, label, incriminating, ...rest }] = cardsFor(box, LIVENESS);
  const { 'path-source': place, ...others } = incriminating;
  expect([what, label, place]).toEqual(['Credential assigned to a name', 'generic-secret', 'it is in source code']);
  expect(quick).toEqual({ ...rest, incriminating: others });
});
