/** `LEAK_CASES=10000` tries more cases. */
import { expect, it } from 'vitest';
import { CASES, leakCases, leakedAtoms } from '../support/leak-cases.js';
import { modelBox } from '../support/model.js';

const CASES_PER_REPOSITORY = 1000;
const batches = Array.from({ length: Math.ceil(CASES / CASES_PER_REPOSITORY) }, (_, batch) => batch);

it.each(batches)(
  'shows no part of any value in any output, file or prompt (repository %i)',
  { timeout: 900_000 },
  async (batch) => {
    const cases = leakCases(`no value shown ${batch}`, Math.min(CASES, CASES_PER_REPOSITORY));
    const box = await modelBox(Object.fromEntries(cases.map(({ path, text }) => [path, text])));
    const outputs = new Map();
    const run = async (flags, ...args) => {
      const { code, stdout, stderr } = await box.run([...flags, '--verbose', ...args]);
      expect([code === 4 && stderr, args]).toEqual([false, args]);
      outputs.set(args.join(' '), stdout + stderr + box.written() + box.written('.git/secretscan'));
      return stdout;
    };
    const offline = (...args) => run(['--backend', 'offline'], ...args);

    box.git('add', '-A');
    await offline('pre-commit');
    box.commit();
    await offline('pre-push');
    await offline('scan', '--history', '--format', 'sarif');
    for (const format of ['gitlab', 'github']) await offline('scan', '--format', format, '--prior', 'runs');
    const { findings } = JSON.parse(await run(box.flags, 'scan', '--format', 'json', '--max-calls', '5000'));
    await run(box.flags, 'ask', 'Could these reach production?');
    for (const command of ['describe', 'improve']) await offline(command);
    // A waiver's digest is slow on purpose.
    const blocking = findings.filter(({ severity }) => severity === 'P0').slice(0, 3);
    await offline('waive', ...blocking.map(({ id }) => id), '--reason', 'Made up for a test');
    outputs.set('waivers', box.read('.secretscan-waivers.toml'));
    outputs.set('prompts', box.requests.map(({ raw }) => raw).join('\n'));

    // The test is worth something only if the cases were found, and their contexts written and sent.
    const found = new Set(findings.flatMap(({ locations }) => locations.map(({ path }) => path)));
    expect(cases.filter(({ path }) => !found.has(path))).toEqual([]);
    expect(outputs.get('prompts').split('[SECRET]').length).toBeGreaterThan(cases.length / 2);
    const atoms = cases.flatMap((each) => each.atoms);
    for (const [command, output] of outputs) {
      const leaked = leakedAtoms(output, atoms);
      expect([command, cases.filter((each) => each.atoms.some((atom) => leaked.includes(atom)))]).toEqual([
        command,
        [],
      ]);
    }
  },
);
