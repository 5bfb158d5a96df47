import { describe, expect, it } from 'vitest';
import { clear, completion, LIVENESS, modelBox, move, raise, SCEPTIC, send } from '../../support/model.js';
import { seeded } from '../../support/random.js';

const random = seeded('bad replies');
const FIXTURE = {
  'examples/seed.py': `def make_demo_user():\n    return connect("postgres://app:${random.password()}@db.acme.io/shop")\n`,
};
const DEMO = { quote: 'def make_demo_user' };
const PINNED = ['--lenses', 'exploitability'];

const json = JSON.stringify;
const says = (content) => (response, answers) => send(response, completion(content(answers)));
const each = (change) =>
  says((answers) => json(Object.fromEntries(Object.entries(answers).map(([id, it]) => [id, { ...it, ...change }]))));

/** Each spoils a reply that would have cleared the fixture. */
const FAULTS = [
  ['an error inside a 200', (response) => send(response, { error: { message: 'overloaded' } }), /error \(overloaded\)/],
  [
    'an error beside whole content',
    (response, answers) => send(response, { choices: [{ ...completion(json(answers)).choices[0], error: {} }] }),
    /reported an error/,
  ],
  ['a web page', (response) => send(response, '<html>Sign in</html>', 200, { 'content-type': 'text/html' }), /no chat/],
  ['no body', (response) => send(response, '', 204), /no chat completion/],
  ['empty content', says(() => ' '), /was empty/],
  ['null content', says(() => null), /was empty/],
  [
    'content at its length limit',
    (response, answers) => send(response, completion(json(answers), 'length')),
    /cut off/,
  ],
  ['half of the JSON', says((answers) => json(answers).slice(0, -9)), /not one JSON object/],
  ['prose around the JSON', says((answers) => `The file says ${json(answers)}, but no.`), /not one JSON object/],
  ['a list', says((answers) => json([answers])), /not one JSON object/],
  ['an unknown id', says((answers) => json({ ...answers, '0123456789': clear(DEMO) })), /id that was not asked/],
  ['a missing id', says(() => '{}'), /left out an id/],
  ['an unknown vote', each({ vote: 'SAFE' }), /did not follow the schema/],
  ['a reply past the limit', each({ reason: 'a '.repeat(2 ** 19) }), /larger than the limit of 1048576 bytes/],
  ['a 429', (response) => send(response, {}, 429), /HTTP 429/],
  ['a 500', (response) => send(response, 'Oops', 500), /HTTP 500/],
  ['a dropped connection', (response) => response.destroy(), /connection to 127.* failed/],
  ['a hang', () => {}, /no whole reply came within 3 s/],
  ['a body that hangs', (response) => response.writeHead(200).write('{"choices":'), /no whole reply came/],
];

describe.each(FAULTS)('%s', (name, fault, cause) => {
  it('is tried again, and then leaves the secret to the offline reviewer', async () => {
    let faults = Number.POSITIVE_INFINITY;
    const wire = (response, answers, { lens }) => lens === SCEPTIC && faults-- > 0 && fault(response, answers);
    const box = await modelBox(FIXTURE, { vote: () => clear(DEMO), wire });
    const flags = [
      ...PINNED,
      '--retries',
      '1',
      '--max-rounds',
      '0',
      '--model-timeout',
      name.includes('hang') ? '3' : '60',
    ];
    const report = await box.review(flags);
    const [{ id, ballots }] = report.findings;
    expect(report).toMatchObject({ verdict: 'WARN', complete: false, gaps: [expect.stringMatching(cause)] });
    expect(report.reviewer).toMatchObject({ calls: 4, leftToOffline: [id] });
    expect(ballots.map(({ by }) => by)).toEqual(['model', 'offline', 'model']);
    expect(box.read('runs/report.md')).toContain('Incomplete');

    faults = 1;
    expect(await box.review(flags)).toMatchObject({ verdict: 'PASS', reviewer: { calls: 2, cacheHits: 2 } });
  });
});

it.each([clear, (more) => raise({ ...more, severity: 'P3' })])(
  'counts no ballot to pass on invented evidence',
  async (cast) => {
    const box = await modelBox(FIXTURE, {
      vote: () => cast({ quote: '# only a dummy', facts: ['path-test', 'nonsense'] }),
    });
    const report = await box.review(PINNED);
    expect(report).toMatchObject({ verdict: 'WARN', complete: false, findings: [{ status: 'UNCERTAIN' }] });
    expect(report.findings[0].ballots).toMatchObject(Array(3).fill({ abstained: true, evidence: [] }));
    expect(box.requests).toHaveLength(9);
    expect(box.requests.at(-1).user).toContain('An earlier try could not be used: an answer that needs evidence');
  },
);

it.each([move('CHALLENGE', LIVENESS, { quote: 'a dummy' }), move('CHALLENGE', 'nobody', DEMO)])(
  'keeps a challenge of $target on "$quote" as a remark',
  async (challenge) => {
    const box = await modelBox(FIXTURE, { move: () => challenge });
    const report = await box.review(PINNED);
    expect(report).toMatchObject({ verdict: 'BLOCK', complete: false });
    expect(report.findings[0].moves.map(({ kind }) => kind)).toEqual(['SURFACE', 'SURFACE']);
  },
);

it('takes JSON that is only fenced', async () => {
  const wire = says((answers) => `\`\`\`json\n${json(answers)}\n\`\`\`\n`);
  const box = await modelBox(FIXTURE, { vote: () => clear(DEMO), wire });
  expect(await box.review(PINNED)).toMatchObject({ verdict: 'PASS', reviewer: { calls: 3 } });
});

it('asks again only about the cards that were left out', async () => {
  const files = { ...FIXTURE, 'src/db.py': `db_password = "${random.password()}"\n` };
  const box = await modelBox(files, {
    wire: says((answers) => json(Object.fromEntries(Object.entries(answers).slice(-1)))),
  });
  expect((await box.review([...PINNED, '--max-rounds', '0'])).gaps).toEqual([]);
  const sizes = box.requests.filter(({ lens }) => lens === SCEPTIC).map(({ items }) => Object.keys(items).length);
  expect(sizes).toEqual([2, 1]);
});

it('waits as long as Retry-After asks', async () => {
  let faults = 1;
  const wire = (response) => faults-- > 0 && send(response, {}, 429, { 'retry-after': '2' });
  const box = await modelBox(FIXTURE, { wire });
  expect((await box.review()).complete).toBe(true);
  expect(box.requests[1].at - box.requests[0].at).toBeGreaterThanOrEqual(1990);
});

it('gives up on a server that is down after one question, and judges as it would offline', async () => {
  const files = { 'src/db.py': `db_password = "${random.password()}"\n` };
  const box = await modelBox(files, { wire: (response) => send(response, {}, 503) });
  const report = await box.review();
  expect(report).toMatchObject({ code: 3, complete: false, reviewer: { calls: 3 } });
  expect(report.findings).toEqual((await box.scan()).findings);
});

it('does not repeat a request that was refused', async () => {
  const wire = (response, _, { lens }) =>
    lens === SCEPTIC && send(response, { error: { message: 'no such model' } }, 404);
  const box = await modelBox(FIXTURE, { wire });
  expect((await box.review(PINNED)).gaps).toEqual([
    expect.stringMatching(/no such model.*check --base-url and --model/),
  ]);
  expect(new Set(box.requests.map(({ raw }) => raw)).size).toBe(box.requests.length);
});

it('takes answers that stand under "items", as the cards did', async () => {
  const wrap = says((answers) => json({ items: answers }));
  const box = await modelBox(FIXTURE, { vote: () => clear(DEMO), wire: (...args) => wrap(...args) ?? true });
  expect(await box.reviewByDefault()).toMatchObject({ verdict: 'PASS', complete: true, reviewer: { calls: 2 } });
});
