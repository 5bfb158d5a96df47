// Fits the second scorer and writes its weights: npx tsx scripts/scorer/train-access.ts CHECKOUTS CACHE
// With --cross-validate it writes nothing, and prints what trees that never saw an application make of it.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { settlingFact } from '../../src/domain/facts.js';
import type { Secret } from '../../src/domain/secret.js';
import { severityOf } from '../../src/quantify/severity.js';
import { assess } from '../../src/scanners/facts/index.js';
import { ACCESS_WEIGHTS_FILE, loadScorers } from '../../src/scanners/facts/scorer/index.js';
import { packageFile } from '../../src/system/package.js';
import { type AccessExample, examplesOf } from './access-examples.js';
import { fitAccess, heldOut } from './access-fit.js';
import { readApplications, readLabels } from './applications.js';

const options = { 'cross-validate': { type: 'boolean' }, errors: { type: 'boolean' } } as const;
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const [checkouts, cache] = positionals;
if (!cache) throw new Error('usage: train-access.ts CHECKOUTS CACHE [--cross-validate [--errors]]');
const labels = readLabels(packageFile('scripts/scorer/labels.txt'));
const applications = readApplications(packageFile('scripts/scorer/applications.txt'));
const gathered = applications.map((application) => examplesOf(application, { checkouts, cache, labels }));
const examples = gathered.flatMap(({ examples }) => examples);

/** As a scan would end, with everything that code decides around the scorer. */
function crossValidate(): void {
  const outcomes = [...heldOut(examples)].flatMap(([unseen, access]) => {
    const scorers = loadScorers({ access });
    return unseen.map((example) => {
      const { facts } = assess(example.found.hit, example.found.path, scorers);
      const severity = settlingFact(facts) ? 'P3' : severityOf({ facts, kind: 'generic' } as Secret);
      return { ...example, gate: severity === 'P0' ? 'block' : severity === 'P3' ? 'pass' : 'warn' };
    });
  });
  const report = (title: string, right: string, belongs: (example: AccessExample) => boolean): void => {
    const all = outcomes.filter(belongs);
    const distinct = (gate: string) =>
      new Set(all.filter((it) => it.gate === gate).map((it) => it.repository + it.found.hit.value)).size;
    const wrong = all.filter(({ gate }) => gate !== right);
    const counts = ['block', 'warn', 'pass'].map((gate) => `${gate}=${distinct(gate)}`);
    console.log(
      `${title}:`,
      ...counts,
      `applications with a mistake=${new Set(wrong.map(({ repository }) => repository)).size}`,
    );
    for (const { gate, repository, found, origin } of values.errors ? wrong : [])
      console.log(' ', gate, origin, `${repository}/${found.path}:${found.line}`);
  };
  report('harmless', 'pass', ({ origin, label }) => origin === 'own' && !label);
  report('real', 'block', ({ origin, label }) => origin === 'own' && label);
  report('planted', 'block', ({ origin, label }) => origin !== 'own' && label);
  console.log(`planted, and never shown to this scorer: ${gathered.flatMap(({ missed }) => missed).length}`);
}

if (values['cross-validate']) crossValidate();
else {
  writeFileSync(packageFile(ACCESS_WEIGHTS_FILE), `${JSON.stringify(fitAccess(examples), undefined, 2)}\n`);
  console.log(`${examples.length} examples from ${applications.length} applications`);
}
