import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { listFeatures } from '../../../../src/scanners/facts/scorer/features.js';
import { WEIGHTS_FILE } from '../../../../src/scanners/facts/scorer/index.js';
import { packageFile } from '../../../../src/system/package.js';
import { sandbox } from '../../../support/sandbox.js';

const text = readFileSync(packageFile(WEIGHTS_FILE), 'utf8');

it('holds only numbers and the ids of the present features, in under 200 kB', () => {
  const { features, trees, ...thresholds } = JSON.parse(text);
  expect(features).toEqual(listFeatures().map(({ id }) => id));
  expect(trees.join()).toMatch(/^[\d.,-]+$/);
  expect(thresholds).toEqual({ raiseFrom: expect.any(Number), settleBelow: expect.any(Number) });
  expect(Buffer.byteLength(text)).toBeLessThan(200_000);
});

it('is read only when a scan has a generic candidate', () => {
  const box = sandbox();
  box.write({ 'clean.py': 'token = read_token()\n', 'weak.py': 'password = "sunshine"\n' });
  const copy = join(box.home, 'package');
  for (const part of ['bin', 'dist', 'specs', 'package.json']) {
    cpSync(fileURLToPath(packageFile(part)), join(copy, part), { recursive: true });
  }
  rmSync(join(copy, WEIGHTS_FILE));
  const scan = (file) =>
    spawnSync(process.execPath, [join(copy, 'bin/secretscan.js'), '--backend', 'offline', 'scan', '--target', file], {
      cwd: box.dir,
      env: box.env,
    }).status;
  expect([scan('clean.py'), scan('weak.py')]).toEqual([0, 4]);
});
