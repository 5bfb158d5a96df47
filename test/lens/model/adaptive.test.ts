import { describe, expect, it } from 'vitest';
import { clear, LIVENESS, modelBox, move, PROSE_POLICY, raise, SCEPTIC, SPEC } from '../../support/model.js';
import { seeded } from '../../support/random.js';

const random = seeded('adaptive');
const assign = () => `db_password = "${random.password()}"\n`;
const NAMED = { quote: 'db_password' };
const pathsOf = (requests) => [
  ...new Set(requests.flatMap(({ items }) => Object.values(items).map(({ path }) => path))),
];

it('takes three calls for ten secrets on which the two first lenses agree, and a policy', async () => {
  const files = Object.fromEntries(Array.from({ length: 10 }, (_, n) => [`src/m${n}.py`, assign()]));
  const box = await modelBox({ ...files, ...PROSE_POLICY });
  const report = await box.reviewByDefault([...SPEC, '--max-calls', '3']);
  expect(report).toMatchObject({
    verdict: 'BLOCK',
    complete: true,
    reviewer: { calls: 3, lenses: [LIVENESS, SCEPTIC] },
  });

  const [first, second] = box.requests;
  const shared = first.system.indexOf('You are the');
  expect(second.system.slice(0, shared)).toBe(first.system.slice(0, shared));
  expect(shared / first.system.length).toBeGreaterThan(0.7);
  expect(second.schema).toEqual(first.schema);
});

it('calls the other lenses only for the secrets that are in doubt', async () => {
  const views = {
    'tests/agreed.py': [raise(), raise({ severity: 'P1' })],
    'tests/harmless.py': [raise({ ...NAMED, severity: 'P3' }), clear(NAMED)],
    'tests/differ.py': [raise(), clear(NAMED)],
    'tests/severity.py': [raise(), raise({ ...NAMED, severity: 'P3' })],
    'tests/unsure.py': [raise(), raise({ vote: 'NEEDS_HUMAN_REVIEW' })],
    'tests/leaning.py': [raise({ confidence: 'low' }), raise()],
    'src/blocked.py': [clear(NAMED), clear(NAMED)],
  };
  const files = Object.fromEntries(Object.keys(views).map((path) => [path, assign()]));
  const vote = ({ path }, { lens }) => views[path][lens === SCEPTIC ? 1 : 0];
  const box = await modelBox(files, { vote });
  const { findings, complete } = await box.reviewByDefault();
  const doubted = Object.keys(views).slice(2);
  expect(pathsOf(box.requests.filter(({ lens }) => lens === 'exploitability')).sort()).toEqual(doubted.sort());
  // Where a lens only could not tell, and the rest agree, nobody is outvoted.
  expect(pathsOf(box.requests.filter(({ task }) => task === 'move')).sort()).toEqual([
    'tests/differ.py',
    'tests/severity.py',
  ]);
  const outcomes = Object.fromEntries(findings.map((it) => [it.locations[0].path, `${it.status} ${it.severity}`]));
  expect([complete, outcomes['tests/harmless.py'], outcomes['src/blocked.py']]).toEqual([
    true,
    'CONFIRMED P3',
    'UNCERTAIN P2',
  ]);
});

it('takes a quick look at forty secrets in one call, and a close one at ten', async () => {
  const files = Object.fromEntries(Array.from({ length: 45 }, (_, n) => [`src/m${n}.py`, assign()]));
  const box = await modelBox(files, { vote: (_, { lens }) => raise(lens === SCEPTIC ? { confidence: 'low' } : {}) });
  await box.reviewByDefault();
  const sizes = (id) => box.requests.filter(({ lens }) => lens === id).map(({ items }) => Object.keys(items).length);
  expect([sizes(LIVENESS).sort(), sizes('exploitability').sort()]).toEqual([
    [40, 5],
    [10, 10, 10, 10, 5],
  ]);
});

describe('the debate', () => {
  const speakers = ({ requests }) => requests.filter(({ task }) => task === 'move').map(({ lens }) => lens);
  const outvote = (_, { lens }) => (lens === SCEPTIC ? clear(NAMED) : raise());

  it('is opened by the lens that is outvoted, and the lens that it challenges answers', async () => {
    const reply = (_, { lens }) => (lens === SCEPTIC ? move('CHALLENGE', LIVENESS, NAMED) : move('AGREE', SCEPTIC));
    const box = await modelBox({ 'tests/db.py': assign() }, { vote: outvote, move: reply });
    const { findings } = await box.reviewByDefault();
    expect(speakers(box)).toEqual([SCEPTIC, LIVENESS]);
    expect(findings[0].moves.map(({ kind }) => kind)).toEqual(['CHALLENGE', 'AGREE']);
  });

  it('is opened by every lens where neither side outweighs the other', async () => {
    const vote = (_, { lens }) =>
      ({ [SCEPTIC]: clear(NAMED), [LIVENESS]: raise() })[lens] ?? raise({ vote: 'NEEDS_HUMAN_REVIEW' });
    const box = await modelBox({ 'tests/db.py': assign() }, { vote });
    const { reviewer } = await box.reviewByDefault(['--max-rounds', '1']);
    expect(speakers(box).sort()).toEqual(reviewer.lenses.toSorted());
  });
});

it('spends no call on a private key, and no panel on a token that blocks whatever is said', async () => {
  const box = await modelBox({ 'tls.txt': random.ed25519Pem() }, { vote: () => clear({ quote: 'token' }) });
  expect(await box.reviewByDefault()).toMatchObject({ verdict: 'BLOCK', complete: true, reviewer: { calls: 0 } });
  box.write({ 'ci.py': `token = "${random.githubToken()}"\n` });
  expect(await box.reviewByDefault()).toMatchObject({ complete: true, reviewer: { calls: 2 } });
  expect(pathsOf(box.requests)).toEqual(['ci.py']);
});

it('gives every secret the whole panel when lenses are pinned', async () => {
  const box = await modelBox({ 'src/db.py': assign() });
  const { findings } = await box.reviewByDefault(['--lenses', 'exploitability']);
  expect(findings[0].ballots.map(({ lens }) => lens)).toEqual([LIVENESS, SCEPTIC, 'exploitability']);
});

describe("the model's reason", () => {
  it('is shown in the terminal and the reports', async () => {
    const reason = 'The deploy script logs in to the billing database with it.';
    const box = await modelBox({ 'src/db.py': assign() }, { vote: () => raise({ reason, facts: ['path-source'] }) });
    const { stdout } = await box.run([...box.flags, 'scan']);
    for (const text of [stdout, box.read('runs/report.md')]) expect(text).toContain(reason.slice(0, 40));
    expect(JSON.parse(box.read('runs/state.json')).findings[0].reason).toBe(reason);
  });

  it('keeps an ordinary word that is also a password, but no value', async () => {
    const value = random.password();
    const files = {
      'src/db.py': `db_password = "${value}"\n`,
      'run.sh': 'DB_PASSWORD=password\n',
    };
    const box = await modelBox(files, { vote: () => raise({ reason: `The password is ${value}.` }) });
    const { findings } = await box.reviewByDefault();
    expect(findings.filter(({ ballots }) => ballots.length > 0).map(({ reason }) => reason)).toEqual(
      Array(2).fill('The password is ****.'),
    );
  });
});
