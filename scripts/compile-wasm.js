// Compiles the engine's WebAssembly. The result is committed, so that the sources run unbuilt; a test checks it.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import loadWabt from 'wabt';

const SOURCE = new URL('../src/scanners/engine/anchors.wat', import.meta.url);

export async function compileWasm() {
  const module = (await loadWabt()).parseWat('anchors.wat', readFileSync(SOURCE, 'utf8'));
  module.validate();
  return Buffer.from(module.toBinary({}).buffer).toString('base64');
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(new URL('anchors.wasm.json', SOURCE), `${JSON.stringify(await compileWasm())}\n`);
