import { expect, it, vi } from 'vitest';
import { NO_SETTINGS } from '../../../src/domain/settings.js';
import { findSecretsInScope } from '../../../src/pipeline/find-secrets.js';
import { Engine } from '../../../src/scanners/engine/engine.js';
import { traceSecrets } from '../../../src/scanners/lookup/excerpts.js';
import { openTarget } from '../../../src/system/git/target.js';
import { seeded } from '../../support/random.js';
import { sandbox } from '../../support/sandbox.js';

it('matches a file once, however many secrets it holds', async () => {
  const box = sandbox();
  const tokens = Array.from({ length: 30 }, seeded('excerpts').githubToken);
  const text = tokens.join('\n');
  box.commit({ 'a.txt': text });
  vi.stubEnv('SECRETSCAN_KEY', 'of this test');
  const target = await openTarget(box.dir);
  const options = { scope: { kind: 'history' }, scanners: ['builtin'] };
  const { found, masker } = await findSecretsInScope(target, NO_SETTINGS, options);
  const match = vi.spyOn(Engine.prototype, 'match');
  const { traces } = await traceSecrets(target, found, masker);
  expect(match).toHaveBeenCalledTimes(1);
  const spelled = traces.flatMap(({ excerpts }) => excerpts.map(({ start, end }) => text.slice(start, end)));
  expect(spelled.toSorted()).toEqual(tokens.toSorted());
});
