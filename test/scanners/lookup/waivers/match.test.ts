import { createHash, createHmac, scryptSync } from 'node:crypto';
import { expect, it } from 'vitest';
import { fact } from '../../../../src/domain/facts.js';
import { bind, inBatches } from '../../../../src/scanners/lookup/waivers/bind.js';
import { matchWaivers } from '../../../../src/scanners/lookup/waivers/match.js';
import { subjectOfSecret } from '../../../../src/scanners/lookup/waivers/subjects.js';
import { SecretValue } from '../../../../src/scanners/mask/secret-value.js';
import { seeded } from '../../../support/random.js';

const random = seeded('match');
const SALT = '0'.repeat(16);
const subjectOf = (value, { kind = 'generic', shape = 'low-entropy', id = 'a', preview = '****' } = {}) =>
  subjectOfSecret({ value: new SecretValue(value), secret: { id, kind, preview, facts: [fact(shape)] } });

it.each([
  ['a chosen password', 'Winter2024!', {}],
  ['a short random password', random.chars(12), { shape: 'random-body' }],
  ['the hex digest of a password', createHash('md5').update('hunter2').digest('hex'), { shape: 'random-body' }],
  ['the base64 digest of a password', createHash('sha1').update('hunter2').digest('base64'), { shape: 'random-body' }],
  ['base64 of a login', Buffer.from('administrator:hunter22!!').toString('base64'), { shape: 'random-body' }],
  ['a personal number', `DE${random.chars(20, '0123456789')}`, { kind: 'pii', shape: 'random-body' }],
])('holds only a slow digest of %s', async (_, value, options) => {
  const slow = scryptSync(value, SALT, 16, { N: 2 ** 14, r: 8, p: 1 }).toString('hex');
  expect(await bind(SALT, subjectOf(value, options))).toEqual({
    digest: `scrypt:${SALT}:${slow}`,
    id: 'a',
    length: value.length,
  });
});

it('holds a quick digest of a long random value', async () => {
  const value = random.password();
  const quick = createHmac('sha256', SALT).update(value).digest('hex').slice(0, 32);
  expect((await bind(SALT, subjectOf(value, { shape: 'random-body' }))).digest).toBe(`sha256:${SALT}:${quick}`);
});

it('leaves out an id that was made from the ends of a guessable value', async () => {
  expect((await bind(SALT, subjectOf('x'.repeat(20), { kind: 'provider', preview: 'xxxx****' }))).id).toBeUndefined();
});

it('proves a batch at once, and its members one by one when it is disturbed', async () => {
  const subjects = ['a', 'b', 'c'].map((id) => subjectOf(`password-${id}`, { id }));
  const bound = await Promise.all(
    subjects.map(async (subject) => [{ path: subject.id, ...(await bind(SALT, subject)) }, subject]),
  );
  const waivers = await inBatches(bound);
  const match = async (entries, present) => {
    const matches = await matchWaivers(entries, present);
    return [
      [...matches.subjects.keys()]
        .map(({ path }) => path)
        .sort()
        .join(''),
      matches.singles,
    ];
  };
  const stranger = subjectOf('password-x', { id: 'c' });
  expect(await match(waivers, subjects)).toEqual(['abc', 0]);
  expect(await match(waivers, [...subjects, { ...stranger, id: 'x' }])).toEqual(['abc', 0]);
  expect(await match(waivers, [subjects[0], subjects[1], stranger])).toEqual(['ab', 3]);
  expect(
    await match(
      waivers,
      subjects.map((subject) => ({ ...subject, id: `moved ${subject.id}` })),
    ),
  ).toEqual(['abc', 3]);
  // Deleting an entry by hand withdraws it, though the batch once vouched for it.
  expect((await match(waivers.slice(1), subjects))[0]).toBe('bc');
  expect(await match(waivers, [subjectOf('of another length')])).toEqual(['', 0]);
});
