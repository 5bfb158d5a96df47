import { expect, it } from 'vitest';
import { fact } from '../../src/domain/facts.js';
import { carryForward, outcomeIfSeen, outcomeIfUnseen } from '../../src/quantify/prior.js';
import { gateOf } from '../../src/quantify/verdict.js';

const extent = { kind: 'tree', within: 'app/' };
const earlier = { severity: 'P0', seenBy: { ...extent, round: 1 } };
const finding = { id: 'a', status: 'CONFIRMED', severity: 'P0', hardGate: false, facts: [] };
const NO_CLAIM = { byWaiver: false, quote: undefined };
const IN_NOTES = { byWaiver: false, quote: 'We rotated it.' };

it.each([
  ['lowers a token to a warning, never to a pass', {}, 'ROTATED', 'WARN'],
  ['leaves a hard gate blocking', { hardGate: true }, 'ROTATED', 'BLOCK'],
  ['does not count against a verified value', { hardGate: true, facts: [fact('verified')] }, 'STILL_OPEN', 'BLOCK'],
])('a statement in the notes %s', (_, changes, status, gate) => {
  const now = { ...finding, ...changes };
  const fate = outcomeIfSeen(now, IN_NOTES);
  expect([fate.status, gateOf(carryForward(now, earlier, fate))]).toEqual([status, gate]);
});

it('does not let a later vote clear what was open', () => {
  const cleared = { ...finding, status: 'REJECTED', severity: 'P3' };
  expect(carryForward(cleared, earlier, outcomeIfSeen(cleared, NO_CLAIM))).toMatchObject({
    status: 'CONFIRMED',
    severity: 'P0',
  });
});

it.each([
  ['FIXED', {}],
  ['FIXED', { extent: { ...extent, within: '' } }],
  ['UNKNOWN', { extent: { ...extent, within: 'ap' } }],
  ['UNKNOWN', { extent: { ...extent, within: 'lib/' } }],
  ['UNKNOWN', { inTree: undefined }],
  ['UNKNOWN', { isDetectable: false }],
])('an unseen secret is %s with %j', (status, changes) => {
  const absence = { extent, isDetectable: true, inTree: false, inHistory: false, ...changes };
  expect(outcomeIfUnseen(earlier, absence, NO_CLAIM).status).toBe(status);
});
