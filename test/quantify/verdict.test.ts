import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fact } from '../../src/domain/facts.js';
import { CONFIDENCES, SEVERITIES, VOTES } from '../../src/domain/review.js';
import { decideStatus } from '../../src/quantify/disposition.js';
import { scoreOf, verdictOf } from '../../src/quantify/verdict.js';

const RUNS = { seed: 1, numRuns: 500 };
const WORSENESS = ['PASS', 'WARN', 'BLOCK'];
const nothing = { findings: [], checks: [], policies: [], prior: [], complete: true };
const severity = fc.constantFrom(...SEVERITIES);
const statuses = (...names) => fc.array(fc.record({ status: fc.constantFrom(...names) }), { maxLength: 2 });
const judged = fc.record({
  status: fc.constantFrom('CONFIRMED', 'UNCERTAIN', 'REJECTED', 'MERGED', 'WAIVED'),
  severity,
  hardGate: fc.boolean(),
});
const input = fc.record({
  findings: fc.array(judged, { maxLength: 5 }),
  checks: statuses('PASS', 'WARN', 'FAIL'),
  policies: statuses('MET', 'VIOLATED', 'N/A'),
  prior: statuses('FIXED', 'UNKNOWN'),
  complete: fc.boolean(),
});
const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });

describe('the verdict', () => {
  it.each([
    ['PASS', { findings: [{ status: 'CONFIRMED', severity: 'P3' }], checks: [{ status: 'WARN' }] }],
    ['PASS', { findings: [{ status: 'WAIVED', severity: 'P0', hardGate: true }] }],
    ['WARN', { findings: [{ status: 'CONFIRMED', severity: 'P2' }] }],
    ['WARN', { findings: [{ status: 'UNCERTAIN', severity: 'P2' }] }],
    ['WARN', { policies: [{ status: 'VIOLATED' }] }],
    ['WARN', { prior: [{ status: 'UNKNOWN' }] }],
    ['WARN', { complete: false }],
    ['BLOCK', { findings: [{ status: 'CONFIRMED', severity: 'P0' }] }],
    ['BLOCK', { checks: [{ status: 'FAIL' }] }],
  ])('is %s for %j', (verdict, parts) => expect(verdictOf({ ...nothing, ...parts })).toBe(verdict));

  it('ignores order', () => {
    const reordered = input.chain((it) => fc.tuple(fc.constant(it), shuffled(it.findings), shuffled(it.checks)));
    fc.assert(
      fc.property(reordered, ([it, findings, checks]) => {
        expect([verdictOf({ ...it, findings, checks }), scoreOf(findings)]).toEqual([
          verdictOf(it),
          scoreOf(it.findings),
        ]);
      }),
      RUNS,
    );
  });

  it('never improves when a confirmed secret is added', () => {
    fc.assert(
      fc.property(input, judged, (it, added) => {
        const findings = [...it.findings, { ...added, status: 'CONFIRMED' }];
        expect(WORSENESS.indexOf(verdictOf({ ...it, findings }))).toBeGreaterThanOrEqual(
          WORSENESS.indexOf(verdictOf(it)),
        );
        expect(scoreOf(findings)).toBeLessThanOrEqual(scoreOf(it.findings));
      }),
      RUNS,
    );
  });

  it('scores 25, 12, 5 and 1 off for each confirmed secret, down to 0', () => {
    const confirmed = SEVERITIES.map((severity) => ({ status: 'CONFIRMED', severity }));
    expect(scoreOf([...confirmed, { status: 'UNCERTAIN', severity: 'P2' }])).toBe(57);
    expect(scoreOf([...confirmed, ...confirmed, ...confirmed])).toBe(0);
  });
});

describe('a disposition', () => {
  const secret = (kind, ...ids) => ({ kind, hardGate: ids.includes('key-material'), facts: ids.map((id) => fact(id)) });
  const cast = (votes) => ({
    moves: [],
    ballots: votes.map((vote, index) => ({ lens: `l${index}`, severity: 'P1', evidence: [], reason: 'why', ...vote })),
  });
  const votes = fc.array(
    fc.record({ vote: fc.constantFrom(...VOTES), confidence: fc.constantFrom(...CONFIDENCES), severity }),
    { maxLength: 7 },
  );
  const raise = (confidence) => ({ vote: 'CONFIRMED_SECRET', confidence });
  const clear = (confidence) => ({ vote: 'FALSE_POSITIVE', confidence });

  it.each([
    ['CONFIRMED', [raise('low'), raise('low')]],
    ['CONFIRMED', [raise('unknown')]],
    ['UNCERTAIN', [raise('high'), clear('medium')]],
    ['UNCERTAIN', []],
    ['UNCERTAIN', [{ ...clear('high'), abstained: true }]],
    ['REJECTED', [clear('high'), raise('low')]],
    ['REJECTED', [clear('medium')]],
  ])('is %s for %j', (status, ballots) => expect(decideStatus(secret('generic'), cast(ballots)).status).toBe(status));

  it('ignores the order of ballots', () => {
    fc.assert(
      fc.property(
        votes.chain((it) => fc.tuple(fc.constant(it), shuffled(it))),
        ([a, b]) => {
          expect(decideStatus(secret('generic'), cast(b))).toEqual(decideStatus(secret('generic'), cast(a)));
        },
      ),
      RUNS,
    );
  });

  it('keeps its floors under any votes', () => {
    const floored = [
      secret('private-key', 'key-material', 'path-test'),
      secret('provider', 'checksum-valid', 'path-test'),
      secret('provider', 'checksum-failed'),
      secret('provider', 'random-body'),
    ];
    fc.assert(
      fc.property(votes, (ballots) => {
        for (const it of floored)
          expect(decideStatus(it, cast(ballots))).toMatchObject({ status: 'CONFIRMED', severity: 'P0' });
        expect(decideStatus(secret('provider', 'provider-format'), cast(ballots)).status).not.toBe('REJECTED');
      }),
      RUNS,
    );
  });
});
