/** Copies production files with a made-up credential in place of each of a few reads of the environment. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Application } from '../../scripts/scorer/applications.js';
import { textFiles } from '../../scripts/scorer/harvest.js';
import { literalFor, sitesIn } from '../../scripts/scorer/plant/sites.js';
import { Dice, type Style } from '../../scripts/scorer/plant/values.js';

export interface Plant {
  /** `path:line`, from the corpus. */
  readonly place: string;
  readonly style: Style;
}

const MAX_PER_FILE = 4;
/** Wider than what secretscan takes for a fixture, so that its own view of paths does not choose the test. */
const MAY_NOT_BE_LIVE =
  /test|spec|fixture|mock|example|sample|demo|doc(?!ker)|vendor|e2e|dev|local|seed|template|\.dist/i;

export function plantCorpus(
  applications: readonly Application[],
  checkouts: string,
  corpus: string,
  seed: string,
): Plant[] {
  const plants: Plant[] = [];
  for (const { folder } of applications) {
    const dice = new Dice(`${seed} ${folder}`);
    for (const file of textFiles(join(checkouts, folder))) {
      const sites = MAY_NOT_BE_LIVE.test(file.path) ? [] : sitesIn(file).filter(({ kind }) => kind === 'environment');
      if (sites.length === 0) continue;
      let { text } = file;
      for (const site of dice.some(sites, MAX_PER_FILE).sort((a, b) => b.start - a.start)) {
        const { value, style } = dice.credentialFor(site.name);
        text = text.slice(0, site.start) + literalFor(file, site, value, dice) + text.slice(site.end);
        plants.push({ place: `${folder}/${file.path}:${text.slice(0, site.start).split('\n').length}`, style });
      }
      const target = join(corpus, folder, file.path);
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, text, 'latin1');
    }
  }
  return plants;
}
