/** From masked secrets to findings: code settles what it can, and the lenses judge the rest. */

import { holdDebates } from '../discourse/index.js';
import type { Finding } from '../domain/report.js';
import { type Debate, REVIEW_DEFAULTS } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';
import { chooseReviewer } from '../lens/choose-reviewer.js';
import { choosePanel } from '../lens/panel.js';
import type { Reviewer, ReviewSetting } from '../lens/reviewer.js';
import { decideStatus, isProvenHarmless } from '../quantify/disposition.js';
import { mergeHalves } from '../quantify/merge.js';

export const NO_DEBATE: Debate = { ballots: [], moves: [] };

export interface Review {
  readonly findings: readonly Finding[];
  readonly lenses: readonly string[];
  /** For the questions that follow the vote: policies, and the notes. */
  readonly reviewer: Reviewer;
}

export async function review(secrets: readonly Secret[], setting: Omit<ReviewSetting, 'secrets'>): Promise<Review> {
  const { spec, options } = setting;
  const undecided = secrets.filter((secret) => !isProvenHarmless(secret)).sort((a, b) => b.suspicion - a.suspicion);
  const reviewer = await chooseReviewer({ ...setting, secrets }, undecided.length > 0);
  const panel = undecided.length > 0 ? await choosePanel(spec, options.lenses, undecided, reviewer) : [];
  const debates = await holdDebates(undecided, panel, reviewer, options.maxRounds ?? REVIEW_DEFAULTS.maxRounds);
  const findings = secrets.map((secret): Finding => {
    const debate = debates.get(secret.id) ?? NO_DEBATE;
    return { ...secret, ...decideStatus(secret, debate), ...debate };
  });
  return { findings: mergeHalves(findings), lenses: panel.map(({ id }) => id), reviewer };
}
