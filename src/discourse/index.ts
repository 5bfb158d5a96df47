/** Puts secrets before the lenses. They vote sealed from each other, then argue over those on which they split. */
import type { Debate } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';
import type { Lens } from '../domain/spec.js';
import { checkBallot, type SecretUnderReview } from '../lens/evidence.js';
import type { BatchCost, Look, Voter } from '../lens/reviewer.js';
import { argue, type Case, type DebateRules } from './debate.js';
import { needsPanel } from './doubt.js';

/** The sceptic's challenge to what all lenses raised, and its second look. */
const SCEPTIC_CALLS = 2;
/** An adaptive review sets aside this many times the calls of its first ballots, for those and for the doubts. */
const ADAPTIVE_ALLOWANCE = 3;

async function castBallots(
  secrets: readonly SecretUnderReview[],
  lenses: readonly Lens[],
  voter: Voter,
  look: Look = 'close',
): Promise<Case[]> {
  const ballots = await voter.vote(lenses, secrets, look);
  return secrets.map((secret) => ({
    secret,
    ballots: (ballots.get(secret.id) ?? []).map((ballot) => checkBallot(secret, ballot)),
    moves: [],
  }));
}

/** A voter with a budget takes the secrets in waves, and sees each wave through before it begins the next. */
async function inWaves(
  secrets: readonly Secret[],
  voter: Voter,
  cost: BatchCost,
  judge: (wave: readonly SecretUnderReview[]) => Promise<readonly Case[]>,
): Promise<Map<string, Debate>> {
  const debates = new Map<string, Debate>();
  for (let waiting = secrets; waiting.length > 0; ) {
    const wave = (await voter.takeAffordable?.(waiting, cost)) ?? waiting;
    for (const { secret, ballots, moves } of await judge(wave)) debates.set(secret.id, { ballots, moves });
    waiting = waiting.slice(wave.length);
  }
  return debates;
}

/** Every secret gets the whole panel. */
export function reviewInFull(
  secrets: readonly Secret[],
  panel: readonly Lens[],
  voter: Voter,
  rules: DebateRules,
): Promise<Map<string, Debate>> {
  const ballots = panel.length;
  const cost = { ballots, least: ballots + SCEPTIC_CALLS, planned: ballots * (1 + rules.maxRounds) + 1 };
  return inWaves(secrets, voter, cost, async (wave) => {
    const cases = await castBallots(wave, panel, voter);
    await argue(cases, panel, voter, rules);
    return cases;
  });
}

/**
 * Every secret gets a quick look from the lenses in `first`. Only those left in doubt get the panel that `panelFor`
 * chooses for them.
 */
export function reviewAdaptively(
  secrets: readonly Secret[],
  first: readonly Lens[],
  panelFor: (doubted: readonly Secret[]) => Promise<readonly Lens[]>,
  voter: Voter,
  maxRounds: number,
): Promise<Map<string, Debate>> {
  const cost = { ballots: first.length, least: first.length, planned: first.length * ADAPTIVE_ALLOWANCE };
  return inWaves(secrets, voter, cost, async (wave) => {
    const opened = await castBallots(wave, first, voter, 'quick');
    const doubted = opened.filter(({ secret, ballots }) => needsPanel(secret, ballots));
    if (doubted.length === 0) return opened;
    const inDoubt = doubted.map(({ secret }) => secret);
    const panel = await panelFor(inDoubt);
    const further = await castBallots(
      inDoubt,
      panel.filter((lens) => !first.includes(lens)),
      voter,
    );
    const cases = further.map((item, index) => ({
      ...item,
      ballots: [...(doubted[index] as Case).ballots, ...item.ballots],
    }));
    await argue(cases, panel, voter, { maxRounds, testsAgreement: false, hearsOnlyDissent: true });
    return [...opened, ...cases];
  });
}
