import { describe, expect, it } from 'vitest';
import { reviewInFull } from '../../src/discourse/index.js';
import { fact } from '../../src/domain/facts.js';
import { decideStatus } from '../../src/quantify/disposition.js';
import { mergeHalves } from '../../src/quantify/merge.js';
import { currentVotes } from '../../src/quantify/tally.js';

const SCEPTIC = 'false_positive_discipline';
const PANEL = ['a', SCEPTIC, 'b'].map((id) => ({ id }));
const [RAISE, CLEAR, UNSURE] = ['CONFIRMED_SECRET', 'FALSE_POSITIVE', 'NEEDS_HUMAN_REVIEW'];
const secret = (id = 's') => ({
  id,
  kind: 'generic',
  facts: [fact('path-test'), fact('credential-name')],
  context: 'demo_password = "[SECRET]" ****',
  locations: [{ path: 'tests/a.py', line: 1 }],
});
const argument = { confidence: 'high', evidence: ['path-test'], reason: 'why' };

/** `script` maps "round lens" to that lens's moves as [kind, target, more]; a `!` after the round is the second asking. */
async function debate(votes, script = {}, { maxRounds = 2, ballot = {}, secrets = [secret()], admit } = {}) {
  const turns = [];
  const reviewer = {
    takeAffordable: admit,
    vote: async (panel, batch) => {
      const cast = ({ id: lens }, index) => ({
        ...argument,
        lens,
        by: 'model',
        severity: 'P1',
        vote: votes[index],
        ...ballot,
      });
      return new Map(batch.map(({ id }) => [id, panel.map(cast)]));
    },
    debate: async ({ id: lens }, disputes, { round, insist }) => {
      const name = `${round}${insist ? '!' : ''} ${lens === SCEPTIC ? 'sceptic' : lens}`;
      turns.push({ name, disputes: structuredClone(disputes) });
      const moves = (script[name] ?? []).map(([kind, target, more]) => ({
        ...argument,
        kind,
        target,
        lens,
        round,
        ...more,
      }));
      return new Map(disputes.map((dispute) => [dispute.secret.id, moves]));
    },
  };
  const record = (await reviewInFull(secrets, PANEL, reviewer, { maxRounds, testsAgreement: true })).get(secrets[0].id);
  return {
    ...record,
    ...decideStatus(secrets[0], record),
    turns,
    asked: turns.map(({ name }) => name),
    votes: PANEL.map(({ id }) => currentVotes(record).get(id)?.vote),
    kinds: record.moves.map(({ kind }) => kind),
  };
}
const round = (number) => ['a', 'sceptic', 'b'].map((lens) => `${number} ${lens}`);

describe('who is asked', () => {
  it.each([CLEAR, UNSURE])('is nobody when all vote %s', async (vote) => {
    expect((await debate([vote, vote, vote])).asked).toEqual([]);
  });

  it('is the sceptic, twice, when all raise it', async () => {
    const { asked, turns } = await debate([RAISE, RAISE, RAISE]);
    expect(asked).toEqual(['1 sceptic', '1! sceptic']);
    expect(turns[0].disputes[0].mustChallenge).toBe(true);
  });

  it("is everyone once the sceptic's challenge is valid", async () => {
    const challenge = (evidence) =>
      debate([RAISE, RAISE, RAISE], { '1! sceptic': [['CHALLENGE', 'a', { evidence, vote: CLEAR }]] });
    expect((await challenge(['demo_password'])).asked).toEqual(['1 sceptic', '1! sceptic', ...round(2)]);
    expect((await challenge(['a dummy'])).asked).toEqual(['1 sceptic', '1! sceptic']);
  });

  it('is everyone on a split, until no vote changes', async () => {
    expect((await debate([RAISE, CLEAR, RAISE], {}, { maxRounds: 9 })).asked).toEqual([...round(1), '1! sceptic']);
  });

  it.each([0, 1, 3])('is nobody after round %i, if that is the limit', async (maxRounds) => {
    const flip = [['CHALLENGE', 'b', { vote: CLEAR }]];
    const back = [['AGREE', 'b']];
    const script = { '1 a': flip, '2 a': back, '3 a': flip, '4 a': back };
    const { asked } = await debate([RAISE, CLEAR, RAISE], script, { maxRounds });
    expect(asked.filter((name) => !name.includes('!'))).toEqual([1, 2, 3].slice(0, maxRounds).flatMap(round));
  });
});

describe('a move', () => {
  it('is simultaneous with the others of its round, and seen in the next', async () => {
    const script = { '1 a': [['AGREE', SCEPTIC]], '1 sceptic': [['AGREE', 'a']], '1 b': [['CHALLENGE', SCEPTIC]] };
    const { votes, turns } = await debate([RAISE, CLEAR, RAISE], script);
    expect(votes).toEqual([CLEAR, RAISE, RAISE]);
    expect(turns.map(({ disputes }) => disputes[0].moves.length).slice(0, 6)).toEqual([0, 0, 0, 3, 3, 3]);
  });

  it.each([
    ['aimed at itself', ['CHALLENGE', 'a']],
    ['aimed at nobody', ['AGREE', 'c']],
    ['that connects a secret to itself', ['CONNECT', 's']],
    ['citing a fact that the secret lacks', ['CHALLENGE', 'b', { evidence: ['expired'] }]],
    ['clearing on an incriminating fact', ['CHALLENGE', 'b', { evidence: ['credential-name'] }]],
    [
      'clearing its own vote on an incriminating fact',
      ['CHALLENGE', SCEPTIC, { evidence: ['credential-name'], vote: CLEAR }],
    ],
    ['quoting only our masks', ['CHALLENGE', 'b', { evidence: ['"[SECRET]" ****'] }]],
    ['quoting too little', ['CHALLENGE', 'b', { evidence: [' = '] }]],
  ])('%s is a remark', async (_name, move) => {
    expect(await debate([RAISE, CLEAR, RAISE], { '1 a': [move] })).toMatchObject({
      kinds: ['SURFACE'],
      votes: [RAISE, CLEAR, RAISE],
    });
  });

  it('changes a vote once in a turn', async () => {
    const script = {
      '1 a': [
        ['CHALLENGE', 'b', { vote: CLEAR }],
        ['AGREE', 'b'],
      ],
    };
    expect(await debate([RAISE, CLEAR, RAISE], script)).toMatchObject({
      kinds: ['CHALLENGE', 'SURFACE'],
      status: 'REJECTED',
    });
  });

  it("that challenges leaves its maker's vote alone, and the challenged lens answers", async () => {
    const script = { '1 a': [['CHALLENGE', 'b']], '2 b': [['HOLD']] };
    expect(await debate([RAISE, CLEAR, RAISE], script)).toMatchObject({
      asked: [...round(1), '2 b'],
      kinds: ['CHALLENGE', 'HOLD'],
      votes: [RAISE, CLEAR, RAISE],
    });
  });

  it('that challenges can win the other lens over', async () => {
    const script = { '1 sceptic': [['CHALLENGE', 'a']], '2 a': [['AGREE', SCEPTIC]] };
    expect((await debate([RAISE, CLEAR, UNSURE])).status).toBe('UNCERTAIN');
    expect((await debate([RAISE, CLEAR, UNSURE], script)).status).toBe('REJECTED');
  });

  it('has no direction against a lens that is unsure', async () => {
    expect((await debate([RAISE, CLEAR, UNSURE], { '1 a': [['CHALLENGE', 'b']] })).votes).toEqual([
      RAISE,
      CLEAR,
      UNSURE,
    ]);
  });
});

it.each([[[]], [['credential-name']]])('counts a ballot to raise on %j, but not one to clear', async (evidence) => {
  const { votes, ballots, status } = await debate([RAISE, CLEAR, CLEAR], {}, { ballot: { evidence } });
  expect([votes, ballots.length, status]).toEqual([[RAISE, undefined, undefined], 3, 'CONFIRMED']);
});

it('gives only benign facts as the reason for clearing', async () => {
  const { reason } = await debate(
    [CLEAR, CLEAR, CLEAR],
    {},
    { ballot: { evidence: ['credential-name', 'path-test'], by: 'offline' } },
  );
  expect(reason).toBe('It is in a test or fixture.');
});

it('sees each wave through before it admits the next', async () => {
  const secrets = ['x', 'y', 'z'].map((id) => secret(id));
  const { turns } = await debate([RAISE, RAISE, RAISE], {}, { secrets, admit: async (waiting) => waiting.slice(0, 2) });
  expect(turns.map(({ disputes }) => disputes.map((it) => it.secret.id).join(''))).toEqual(['xy', 'xy', 'z', 'z']);
});

describe('CONNECT', () => {
  const half = (id, more = {}) => ({
    ...secret(id),
    ruleId: id,
    status: 'CONFIRMED',
    severity: 'P1',
    moves: [],
    ...more,
  });
  const connected = half('x', { moves: [{ kind: 'CONNECT', target: 'y' }] });

  it.each([
    [{ severity: 'P0' }, ['MERGED', 'CONFIRMED']],
    [{ status: 'UNCERTAIN', severity: 'P2' }, ['CONFIRMED', 'MERGED']],
    [{ status: 'REJECTED' }, ['CONFIRMED', 'REJECTED']],
    [{ ruleId: 'x' }, ['CONFIRMED', 'CONFIRMED']],
    [{ locations: [{ path: 'tests/a.py', line: 90 }] }, ['CONFIRMED', 'CONFIRMED']],
  ])('to a half with %j gives %j', (other, statuses) => {
    expect(mergeHalves([connected, half('y', other)]).map(({ status }) => status)).toEqual(statuses);
  });
});
