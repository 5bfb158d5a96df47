/** What the page calls things, and how it explains them. */
import type { Severity, Vote } from '../../../domain/review.js';
import type { Standing } from '../page-data.js';

export const STANDING_WORDS: Readonly<Record<Standing, { readonly name: string; readonly meaning: string }>> = {
  blocking: { name: 'Blocking', meaning: 'Taken for a real credential.' },
  'to-check': { name: 'To check', meaning: 'May be real. A person should look.' },
  'test-data': { name: 'Test data', meaning: 'Probably a fixture or an example.' },
  'other-half': { name: 'Other half', meaning: 'Part of a credential that is listed already.' },
  waived: { name: 'Waived', meaning: 'Someone accepted it, with a reason.' },
  rejected: { name: 'Rejected', meaning: 'Matched a rule, but is no secret.' },
};

export const SEVERITY_MEANINGS: Readonly<Record<Severity, string>> = {
  P0: 'Likely to open something real. Once confirmed, it blocks.',
  P1: 'May open something real. It warns.',
  P2: 'Less likely to open anything. It warns.',
  P3: 'Unlikely to open anything. It is only listed.',
};

export const HARD_GATE = 'A private key, or a value that its provider accepted. It blocks until it is waived.';

export const VOTE_NAMES: Readonly<Record<Vote, string>> = {
  CONFIRMED_SECRET: 'a real secret',
  NEEDS_HUMAN_REVIEW: 'cannot tell',
  FALSE_POSITIVE: 'harmless',
};

const DAY_MS = 24 * 60 * 60 * 1000;
const AGE_LIMITS = [
  ['Under a month', 30],
  ['1 to 12 months', 365],
  ['1 to 3 years', 3 * 365],
  ['3 to 6 years', 6 * 365],
] as const;
const OLDEST = 'Over 6 years';
export const AGES: readonly string[] = [...AGE_LIMITS.map(([name]) => name), OLDEST];

export const ageOf = (milliseconds: number): string =>
  AGE_LIMITS.find(([, days]) => milliseconds < days * DAY_MS)?.[0] ?? OLDEST;

export const number = (amount: number): string => amount.toLocaleString('en');
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
