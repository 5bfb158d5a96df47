import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { PROJECT } from '../../support/sandbox.js';

it('loads no library for the outside scanners until one is to run', async () => {
  const entry = 'src/scanners/index.ts';
  const options = { bundle: true, write: false, metafile: true, platform: 'node', packages: 'external', format: 'esm' };
  const { inputs } = (await build({ ...options, absWorkingDir: PROJECT, entryPoints: [entry] })).metafile;
  const loadedBy = (start) => {
    const loaded = new Set([start]);
    for (const file of loaded) {
      for (const { path, kind } of inputs[file]?.imports ?? []) if (kind === 'import-statement') loaded.add(path);
    }
    return [...loaded];
  };
  expect(loadedBy('src/scanners/external/index.ts')).toContain('execa');
  // The wallet rules' word list and alphabet are part of the engine.
  expect(loadedBy(entry).filter((path) => !/^(?:src\/|node:|@scure\/)/.test(path))).toEqual([]);
});
