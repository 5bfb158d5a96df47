import { expect, it } from 'vitest';
import { merge } from '../../src/commands/audit/merge.js';
import { organisation } from '../support/organisation.js';
import { seeded } from '../support/random.js';
import { tokenFile } from '../support/waivers.js';

it('merges shards into what one audit finds, and notices one that is missing, repeated or keyed differently', async () => {
  const random = seeded('shards');
  const org = organisation();
  const shared = tokenFile(random.githubToken());
  for (const name of 'abcde') org.repository(name, { 'own.js': tokenFile(random.githubToken()), 'shared.js': shared });
  org.env.SECRETSCAN_KEY = random.chars(32);
  const [whole, one, two] = await Promise.all([
    org.audit(),
    ...[1, 2].map((index) => org.audit(['clones', '--shard', `${index}/2`, '--out', `s${index}`])),
  ]);
  expect(one.repositories.length * two.repositories.length).toBeGreaterThan(0);
  const merged = await org.json(['merge', 's2', 's1', '--out', 'all']);
  expect(merged).toMatchObject({ code: 3, complete: true, keyId: whole.keyId });
  expect(merged.findings).toEqual(whole.findings);
  expect(Object.keys(merged.named)).toEqual([...'abcde']);

  const mergeOf = (...names) =>
    merge(
      names.map((name) => `${org.dir}/${name}`),
      { out: `${org.dir}/all`, onNotice: () => {} },
    );
  expect(mergeOf('s1')).toMatchObject({ complete: false, gaps: ['No result for shard 2/2.'], fixed: [] });
  expect(mergeOf('all').complete).toBe(false);
  expect(mergeOf('s1', 'killed').complete).toBe(false);
  expect(() => mergeOf('s1', 's1')).toThrow('both hold shard 1');
  expect(() => mergeOf('s1', 'runs')).toThrow('different numbers of shards');
  const second = JSON.parse(org.read('s2/audit.json'));
  org.write({
    'other-key/audit.json': JSON.stringify({ ...second, keyId: 'abc' }),
    'other-list/audit.json': JSON.stringify({ ...second, shard: { ...second.shard, listId: 'abc' } }),
    'cut/audit.json': org.read('s2/audit.json').slice(0, 500),
  });
  expect(() => mergeOf('s1', 'other-key')).toThrow('different keys');
  expect(mergeOf('s1', 'other-list').gaps).toEqual([expect.stringContaining('different lists')]);
  expect(() => mergeOf('s1', 'cut')).toThrow('cut short');
});
