import { expect, it } from 'vitest';
import { Booster, valueAt } from '../../../../scripts/scorer/boost.js';
import { Corpus } from '../../../../scripts/scorer/corpus.js';
import { seeded } from '../../../support/random.js';
import { sandbox } from '../../../support/sandbox.js';

it('learns a rule that no single feature gives, and fits the same trees each time', () => {
  const random = seeded('boost');
  const rows = Array.from({ length: 800 }, () => {
    const inputs = [random.int(10), random.int(10), random.int(10)];
    return { inputs, label: inputs[0] > 4 !== inputs[1] > 2, weight: 1 };
  });
  const [seen, unseen] = [rows.slice(0, 600), rows.slice(600)];
  const trees = new Booster(seen).fit();
  const predict = ({ inputs }) => trees.reduce((sum, tree) => sum + valueAt(tree, inputs), 0) > 0;
  expect(unseen.map(predict)).toEqual(unseen.map(({ label }) => label));
  expect(new Booster(seen).fit()).toEqual(trees);
});

it('counts a credential once, an unlabelled line as noise, and a neutral line neither way', () => {
  const box = sandbox();
  const label = (first, last, label) => ({ path: 'repo/a', first, last, label });
  const labels = [label(1, 3, 'true'), label(5, 5, 'true'), label(6, 6, 'neutral'), label(7, 7, 'false')];
  box.write({ 'labels.json': JSON.stringify(labels) });
  expect(new Corpus(box.dir).score([2, 3, 6, 7, 8].map((line) => `repo/a:${line}`))).toMatchObject({
    found: 1,
    missed: ['repo/a:5'],
    noise: ['repo/a:7', 'repo/a:8'],
    f1: expect.closeTo(0.4),
  });
});
