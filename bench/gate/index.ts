// Asks of each scanner "was I right to be stopped?": npx tsx bench/gate/index.ts CHECKOUTS [TOOL...] [--errors]
// CHECKOUTS holds a folder named owner+name for each line of applications.txt. docs/accuracy.md gives the method.
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { readApplications, readLabels } from '../../scripts/scorer/applications.js';
import { withScratch } from '../accuracy/scan.js';
import { type Plant, plantCorpus } from './planted.js';
import { TOOLS } from './tools.js';

const options = {
  errors: { type: 'boolean' },
  seed: { type: 'string', default: '1' },
  only: { type: 'string' },
} as const;
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const tools = positionals.length > 1 ? positionals.slice(1) : ['secretscan'];
if (positionals.length === 0 || !tools.every((tool) => Object.hasOwn(TOOLS, tool))) {
  throw new Error(
    `usage: index.ts CHECKOUTS [${Object.keys(TOOLS).join('|')}]... [--only planted|quiet] [--seed N] [--errors]`,
  );
}
const checkouts = resolve(positionals[0]);
const applications = readApplications(new URL('applications.txt', import.meta.url));
const labels = [...readLabels(new URL('labels.txt', import.meta.url))].map(([place, verdict]) => ({
  verdict,
  pattern: new RegExp(`^${place.replace(/[.+()[\]]/g, '\\$&').replaceAll('*', '.*')}$`),
}));

function measurePlanted(tool: string, corpus: string, plants: readonly Plant[]): void {
  const alarms = TOOLS[tool](corpus);
  const blocked = new Set(alarms.flatMap(({ places, blocks }) => (blocks ? places : [])));
  const raised = new Set(alarms.flatMap(({ places }) => places));
  for (const { place } of plants)
    if (values.errors && !blocked.has(place)) console.log(raised.has(place) ? 'warns' : 'passes', place);
  for (const style of ['chosen', 'generated', 'all']) {
    const places = plants.filter((plant) => style === 'all' || plant.style === style).map(({ place }) => place);
    const [blocks, passes] = [
      places.filter((place) => blocked.has(place)),
      places.filter((place) => !raised.has(place)),
    ];
    console.log(`${tool} ${style}: planted=${places.length} blocked=${blocks.length} passed=${passes.length}`);
  }
}

function measureQuiet(tool: string): void {
  const real = labels.filter(({ verdict }) => verdict === 'real');
  const [found, count] = [new Set<object>(), { quiet: 0, falseBlocks: 0, falseWarnings: 0 }];
  for (const { name, folder } of applications) {
    let isQuiet = true;
    for (const { places, blocks, isPrivateKey } of TOOLS[tool](join(checkouts, folder))) {
      const known = labels.filter(({ pattern }) => places.some((place) => pattern.test(`${name}/${place}`)));
      for (const label of known) found.add(label);
      if (known.length > 0 || isPrivateKey) continue;
      isQuiet = false;
      count[blocks ? 'falseBlocks' : 'falseWarnings']++;
      if (values.errors) console.log(blocks ? 'false block' : 'false warning', `${name}/${places[0]}`);
    }
    count.quiet += Number(isQuiet);
  }
  const counts = Object.entries(count).map((pair) => pair.join('='));
  console.log(
    `${tool}: applications=${applications.length}`,
    ...counts,
    `real=${real.filter((label) => found.has(label)).length}/${real.length}`,
  );
}

if (values.only !== 'quiet') {
  withScratch((corpus) => {
    const plants = plantCorpus(applications, checkouts, corpus, values.seed);
    for (const tool of tools) measurePlanted(tool, corpus, plants);
  });
}
if (values.only !== 'planted') for (const tool of tools) measureQuiet(tool);
