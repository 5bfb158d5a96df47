/** Runs the product's engine over a corpus and keeps each hit with its line. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Engine } from '../../src/scanners/engine/engine.js';
import type { Hit } from '../../src/scanners/engine/hit.js';
import { resolveOverlaps } from '../../src/scanners/engine/overlaps.js';
import { BUILTIN_RULES } from '../../src/scanners/rules/index.js';
import { type Corpus, repositoryOf } from './corpus.js';

export interface Sample {
  readonly hit: Hit;
  readonly repository: string;
  /** Within its repository, as a user's scan would see it. */
  readonly path: string;
  /** As the corpus writes it. */
  readonly line: string;
}

export function collectSamples(corpus: Corpus): Sample[] {
  const engine = new Engine(BUILTIN_RULES);
  return corpus.paths().flatMap((corpusPath) => {
    const repository = repositoryOf(corpusPath);
    const path = corpusPath.slice(repository.length + 1);
    const bytes = readFileSync(join(corpus.root, corpusPath));
    let [number, counted] = [1, 0];
    return resolveOverlaps(engine.match(bytes, path)).map(({ hit }) => {
      for (; counted < hit.start; counted++) if (bytes[counted] === 0x0a) number++;
      return { hit, repository, path, line: `${corpusPath}:${number}` };
    });
  });
}
