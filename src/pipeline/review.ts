/** From masked secrets to findings: code settles what it can, and the lenses judge the rest. */

import type { Masked } from '../domain/masked.js';
import type { Finding } from '../domain/report.js';
import { NO_DEBATE } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';
import { chooseReviewer } from '../lens/choose-reviewer.js';
import type { SecretUnderReview } from '../lens/evidence.js';
import { maskKeepingIds } from '../lens/ids.js';
import type { Reviewer } from '../lens/reviewer.js';
import { withChosenSeverity } from '../quantify/chosen-severity.js';
import { decideStatus, isProvenHarmless } from '../quantify/disposition.js';
import { mergeHalves } from '../quantify/merge.js';
import type { Search } from './find-secrets.js';
import { holdDebates } from './hold-debates.js';
import type { Inputs } from './inputs.js';
import type { SuppressionResult } from './suppressions.js';

export interface Review {
  readonly findings: readonly Finding[];
  readonly lenses: readonly string[];
  /** For the questions that follow the vote: policies, and the notes. */
  readonly reviewer: Reviewer;
  readonly notes: Masked | undefined;
}

function maskNotes({ notes, earlier }: Inputs, { found, masker }: Search): Masked | undefined {
  if (notes === undefined) return undefined;
  const known = [...found.map(({ secret }) => secret), ...(earlier?.findings ?? []), ...(earlier?.prior ?? [])];
  return maskKeepingIds(notes, new Set(known.map(({ id }) => id)), masker);
}

/** What the rest of a file does with a secret is read only when a model is about to see it. */
async function withUses(
  secrets: readonly Secret[],
  { target }: Inputs,
  { found, masker }: Search,
): Promise<SecretUnderReview[]> {
  const ids = new Set(secrets.map(({ id }) => id));
  const { findUses } = await import('../scanners/lookup/uses.js');
  const uses = await findUses(
    found.filter(({ secret }) => ids.has(secret.id)),
    target,
    masker,
  );
  return secrets.map((secret) => ({ ...secret, uses: uses.get(secret.id) }));
}

export async function reviewSecrets(inputs: Inputs, search: Search, suppressed: SuppressionResult): Promise<Review> {
  const { spec, options, onNotice } = inputs;
  const waived = new Set(suppressed.findings.map(({ id }) => id));
  const secrets = search.found.map(({ secret }) => secret).filter(({ id }) => !waived.has(id));
  const notes = maskNotes(inputs, search);
  const addUses = (wanted: readonly Secret[]): Promise<SecretUnderReview[]> => withUses(wanted, inputs, search);
  const setting = { options, spec, masker: search.masker, notes, addUses, onNotice };
  const undecided = secrets.filter((secret) => !isProvenHarmless(secret)).sort((a, b) => b.suspicion - a.suspicion);
  const reviewer = await chooseReviewer(setting, undecided.length > 0);
  const { debates, lenses } = await holdDebates(undecided, inputs, reviewer);
  const findings = secrets.map((secret): Finding => {
    const debate = debates.get(secret.id) ?? NO_DEBATE;
    const { status, severity, reason } = withChosenSeverity(
      secret,
      decideStatus(secret, debate),
      inputs.config.settings.severity,
    );
    // The spread comes last: V8 gives an object that begins with one, and then grows, a hidden class of its own.
    return { status, severity, reason, ballots: debate.ballots, moves: debate.moves, ...secret };
  });
  return { findings: mergeHalves(findings), lenses, reviewer, notes };
}
