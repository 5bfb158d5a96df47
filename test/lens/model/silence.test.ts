import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { scan } from '../../../src/commands/scan.js';
import { verdictOf } from '../../../src/quantify/verdict.js';
import {
  clear,
  completion,
  LIVENESS,
  modelBox,
  move,
  OPTIONAL_LENSES,
  PROSE_POLICY,
  raise,
  SCEPTIC,
  send,
} from '../../support/model.js';
import { seeded } from '../../support/random.js';

const weak = (word) => `password = "${word}${seeded(word).int(90) + 10}"\n`;
const FILES = { ...PROSE_POLICY, 'tests/a.py': weak('sunshine'), 'tests/b.py': weak('moonlight') };
const json = JSON.stringify;

/** A model that always answers a question alike, soundly, and often near the line between PASS and WARN. */
function modelOf(seed) {
  const picker = ({ task, lens, round, insist, id }) => {
    const random = seeded(json([seed, task, lens, round, insist, id]));
    return (...choices) => choices[random.int(choices.length)];
  };
  const argument = (pick) => ({
    quote: 'password =',
    confidence: pick('high', 'medium', 'low'),
    severity: pick('P3', 'P3', 'P1'),
  });
  return {
    lenses: (_, request) => ({ lenses: OPTIONAL_LENSES.slice(picker(request)(0, 1, 2)).slice(0, 3) }),
    vote: (_, request, pick = picker(request)) => pick(clear, clear, raise)(argument(pick)),
    move(card, request, pick = picker(request)) {
      const target = request.lens === SCEPTIC ? LIVENESS : SCEPTIC;
      return target in card.votes
        ? move(pick('SURFACE', 'SURFACE', 'AGREE', 'CHALLENGE'), target, {
            ...argument(pick),
            myVote: pick('KEEP', 'FALSE_POSITIVE', 'CONFIRMED_SECRET'),
          })
        : move();
    },
    violatedBy: (_, request) => ({
      reason: 'It does.',
      violatedBy: picker(request)(0, 0, 0, 0, 0, 1) ? Object.keys(request.background.findings) : [],
    }),
  };
}

const changed = (change) => (answers) =>
  json(Object.fromEntries(Object.entries(answers).map(([id, answer]) => [id, { ...answer, ...change }])));
/** Each gives the content of a spoilt reply, or nothing for one that is lost. */
const FAULTS = {
  lost: () => undefined,
  empty: () => '',
  cut: (answers, at) => json(answers).slice(0, at % json(answers).length),
  garbled: (answers, at) => [...json(answers)].with(at % json(answers).length, '~').join(''),
  entryDropped: (answers, at) => json(Object.fromEntries(Object.entries(answers).toSpliced(at % 2, 1))),
  idChanged: (answers) => json(answers).replace('{"', '{"0'),
  quoteInvented: changed({ quote: 'a dummy' }),
  targetInvented: changed({ target: 'nobody' }),
  fieldDropped: changed({ confidence: undefined, violatedBy: undefined, lenses: undefined }),
};

it('never passes on dropped or corrupted replies what the intact replies would not pass', async () => {
  const script = {};
  const box = await modelBox(FILES, script);
  for (const [name, value] of Object.entries({ ...box.env, XDG_STATE_HOME: box.home, SECRETSCAN_API_KEY: '' }))
    vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const options = {
    backend: 'openai',
    baseUrl: box.url,
    cache: false,
    spec: `${box.root}/spec.toml`,
    scanners: ['builtin'],
    target: box.dir,
    out: `${box.root}/out`,
  };
  const seen = { intactPasses: 0, recoveredPasses: 0, savedByIncomplete: 0 };
  const fault = fc.option(fc.tuple(fc.constantFrom(...Object.keys(FAULTS)), fc.nat(1000)), { freq: 2 });

  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.array(fault, { maxLength: 20 }), fc.nat(2), async (seed, faults, retries) => {
      Object.assign(script, modelOf(seed), { wire: undefined });
      const asked = { ...options, retries, concurrency: 1, review: seed % 2 ? 'full' : 'adaptive' };
      const intact = await scan(asked);
      const planned = [...faults];
      script.wire = (response, answers) => {
        const [name, at] = planned.shift() ?? [];
        const content = name ? FAULTS[name](answers, at) : json(answers);
        send(response, completion(content), content === undefined ? 403 : 200);
      };
      const spoilt = await scan(asked).catch((error) => error);
      expect(intact.complete).toBe(true);
      // A backend that refuses its first request is an error, which is no PASS either.
      if (spoilt instanceof Error) return spoilt.kind === 'backend';
      if (intact.verdict !== 'PASS') expect(spoilt.verdict).not.toBe('PASS');

      if (intact.verdict === 'PASS') seen.intactPasses++;
      if (spoilt.verdict === 'PASS' && spoilt.reviewer.calls > intact.reviewer.calls) seen.recoveredPasses++;
      if (intact.verdict !== 'PASS' && verdictOf({ ...spoilt, complete: true }) === 'PASS') seen.savedByIncomplete++;
    }),
    { seed: 1, numRuns: 120 },
  );
  // Otherwise the cases never came near the line, and the property would hold for any reviewer.
  for (const amount of Object.values(seen)) expect(amount).toBeGreaterThan(2);
});
