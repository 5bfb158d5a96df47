import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { listFeatures } from '../../../../src/scanners/facts/scorer/features.js';
import { ACCESS_WEIGHTS_FILE, WEIGHTS_FILE } from '../../../../src/scanners/facts/scorer/index.js';
import { listSituationFeatures } from '../../../../src/scanners/facts/scorer/situation-features.js';
import { packageFile } from '../../../../src/system/package.js';
import { sandbox } from '../../../support/sandbox.js';

it.each([
  [WEIGHTS_FILE, listFeatures, 'settleBelow', 200],
  [ACCESS_WEIGHTS_FILE, listSituationFeatures, 'blockFrom', 400],
])('%s holds only numbers and the ids of the present features', (file, list, threshold, kilobytes) => {
  const text = readFileSync(packageFile(file), 'utf8');
  const { features, trees, ...thresholds } = JSON.parse(text);
  expect(features).toEqual(list().map(({ id }) => id));
  expect(trees.join()).toMatch(/^[\d.,-]+$/);
  expect(thresholds).toEqual({ raiseFrom: expect.any(Number), [threshold]: expect.any(Number) });
  expect(Buffer.byteLength(text)).toBeLessThan(kilobytes * 1000);
});

it('reads each scorer only when a candidate needs it', () => {
  const box = sandbox();
  box.write({
    'clean.py': 'token = read_token()\n',
    'weak.py': 'password = "sunshine"\n',
    'test_weak.py': 'password = "sunshine"\n',
  });
  const copy = join(box.home, 'package');
  for (const part of ['bin', 'dist', 'specs', 'package.json']) {
    cpSync(fileURLToPath(packageFile(part)), join(copy, part), { recursive: true });
  }
  const scan = (file) =>
    spawnSync(process.execPath, [join(copy, 'bin/secretscan.js'), '--backend', 'offline', 'scan', '--target', file], {
      cwd: box.dir,
      env: box.env,
    }).status;
  rmSync(join(copy, ACCESS_WEIGHTS_FILE));
  expect([scan('test_weak.py'), scan('weak.py')]).toEqual([0, 4]);
  rmSync(join(copy, WEIGHTS_FILE));
  expect([scan('clean.py'), scan('test_weak.py')]).toEqual([0, 4]);
});
