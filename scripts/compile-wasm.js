// Compiles our WebAssembly. The results are committed, so that the sources run unbuilt; a test checks them.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import loadWabt from 'wabt';

export const MODULES = ['engine/anchors', 'text/long-runs'];

export const fileOf = (name, suffix) => new URL(`../src/scanners/${name}${suffix}`, import.meta.url);

export async function compileWasm(name) {
  const module = (await loadWabt()).parseWat(name, readFileSync(fileOf(name, '.wat'), 'utf8'));
  module.validate();
  return `${JSON.stringify(Buffer.from(module.toBinary({}).buffer).toString('base64'))}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const name of MODULES) writeFileSync(fileOf(name, '.wasm.json'), await compileWasm(name));
