// Bundles the product with its dependencies into dist/. Unbundled imports would triple the start-up time of a hook.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { build, transform } from 'esbuild';
import { entryPoints, external } from './entry-points.js';
import { licenceNotice } from './licence-notice.js';
import { startUpChunk } from './start-up-chunk.js';

mkdirSync('dist', { recursive: true });
for (const name of readdirSync('dist')) {
  if (name !== 'types') rmSync(`dist/${name}`, { recursive: true });
}

const CLI = 'src/cli/main.ts';
const OUTPUT = { platform: 'node', target: 'node20', minifyWhitespace: true, minifySyntax: true, logLevel: 'warning' };
const CHUNKS = { ...OUTPUT, bundle: true, splitting: true, format: 'esm', outdir: 'dist', metafile: true, external };

const [library, cli, page] = await Promise.all([
  build({
    ...CHUNKS,
    entryPoints,
    // Bundled CommonJS dependencies call require() for Node's own modules.
    banner: { js: 'const require = (name) => process.getBuiltinModule(name);' },
  }),
  build({
    ...CHUNKS,
    entryPoints: { cli: CLI, 'scan-worker': 'src/scanners/collect/worker.ts' },
    outExtension: { '.js': '.cjs' },
    write: false,
    plugins: [startUpChunk(CLI)],
  }),
  // Each report.html gets a copy of these two files. The product reads them as text, and never parses them.
  build({
    entryPoints: ['src/report/html/app/main.tsx', 'src/report/html/style/index.css'],
    entryNames: 'report-page',
    outdir: 'dist',
    bundle: true,
    minify: true,
    target: 'es2022',
    metafile: true,
    logLevel: 'warning',
    banner: { js: '/*! Includes Preact, (c) 2015-present Jason Miller, under the MIT licence. */' },
  }),
]);

// esbuild splits only ES modules, so the command line's chunks are made CommonJS afterwards. A hook then parses
// nothing that is imported lazily.
const asCommonJs = async ({ path, text }) => {
  const { code } = await transform(text, {
    ...OUTPUT,
    format: 'cjs',
    // They are in the licence notice, and one © would make Node decode a whole chunk the slow way.
    legalComments: 'none',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: '"use strict";const bundleUrl=require("node:url").pathToFileURL(__filename).href;',
  });
  writeFileSync(path, code);
};
await Promise.all(cli.outputFiles.map(asCommonJs));

const inputs = [library, cli, page].flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licenceNotice(inputs));
