import { expect, it } from 'vitest';
import { loadSpec } from '../../src/config/spec.js';
import { PROJECT } from '../support/sandbox.js';

it('loads the bundled spec as the validator would, with its seven lenses', async () => {
  const spec = await loadSpec(undefined);
  expect(spec).toEqual(await loadSpec(`${PROJECT}specs/default.toml`));
  expect(spec.lenses).toHaveLength(7);
  expect(spec.lenses.filter(({ always }) => always).map(({ id }) => id)).toEqual([
    'credential_liveness',
    'false_positive_discipline',
  ]);
});
