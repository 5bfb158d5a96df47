/** How each lens answers its own question from the facts alone. */
import { type FactId, FIXTURE, hasFact } from '../../domain/facts.js';
import type { Confidence, Vote } from '../../domain/review.js';
import type { Secret } from '../../domain/secret.js';
import { DOUBTED, HARMLESS, PROVEN, WEAK } from '../../quantify/fact-groups.js';

export interface Opinion {
  readonly vote: Vote;
  readonly confidence: Confidence;
  /** Those of these facts that the secret has are cited. */
  readonly cites: readonly FactId[];
}

type Has = (...ids: FactId[]) => boolean;
type Question = (has: Has, secret: Secret) => Opinion;

const raise = (confidence: Confidence, ...cites: FactId[]): Opinion => ({
  vote: 'CONFIRMED_SECRET',
  confidence,
  cites,
});
const clear = (confidence: Confidence, ...cites: FactId[]): Opinion => ({ vote: 'FALSE_POSITIVE', confidence, cites });
const NO_VIEW: Opinion = { vote: 'NEEDS_HUMAN_REVIEW', confidence: 'low', cites: [] };

const RECOGNISED: readonly FactId[] = ['provider-format', 'key-material', 'structure-valid'];
const LIKELY: readonly FactId[] = ['opens-likely', 'opens-maybe', 'scored-likely', 'credential-literal'];
/** Words that neither our name rules nor the scorer speak for, as another scanner may report. */
const isMereWords = (has: Has): boolean => has('dictionary-words') && !has(...LIKELY, ...PROVEN);
const seemsNoCredential = (has: Has): boolean => (has(...DOUBTED) && !has(...PROVEN)) || isMereWords(has);

/** Does it look like what really leaks? */
const liveness: Question = (has) => {
  if (has(...PROVEN)) return raise('high', ...PROVEN);
  if (seemsNoCredential(has)) return clear('medium', ...DOUBTED, 'dictionary-words');
  const grounds: FactId[] = [...RECOGNISED, 'credential-name', 'random-body', ...LIKELY, 'password-hash'];
  return raise(has('random-body', ...LIKELY, 'structure-valid') ? 'high' : 'medium', ...grounds);
};

/** Is it a fixture, a placeholder or an example? Its place alone is slight evidence: real keys get pasted in tests. */
const discipline: Question = (has) => {
  if (has(...PROVEN)) return raise('high', ...PROVEN);
  if (seemsNoCredential(has)) return clear('high', ...DOUBTED, ...WEAK);
  const mitigating: FactId[] = [...HARMLESS, ...FIXTURE, ...WEAK, 'local-host', 'doc-comment', 'opens-unlikely'];
  if (has('opens-likely')) return raise('medium', 'opens-likely');
  return has(...mitigating)
    ? clear('low', ...mitigating)
    : raise('medium', 'random-body', 'structure-valid', 'password-hash');
};

/** Could someone use it today? That takes knowing which service it opens. */
const exploitability: Question = (has, { kind }) => {
  if (has(...HARMLESS, 'local-host', 'opens-unlikely') || seemsNoCredential(has)) return NO_VIEW;
  return kind === 'private-key' || has('provider-format', 'remote-host')
    ? raise('medium', ...RECOGNISED, 'remote-host', 'partner-nearby')
    : NO_VIEW;
};

/** Is it a literal where the environment should supply it? References never get this far. */
const pragmatism: Question = (has) => {
  if (seemsNoCredential(has)) return NO_VIEW;
  const grounds: FactId[] = ['credential-name', 'provider-format', 'path-config', 'path-source', 'path-production'];
  return raise(has(...FIXTURE) ? 'low' : 'medium', ...grounds);
};

/** How much does it reach? */
const blastRadius: Question = (has, { label }) => {
  const reachesFar = ['cloud-credential', 'vcs-token', 'private-key'].includes(label) || has('path-production');
  return reachesFar && !has(...HARMLESS) && !seemsNoCredential(has)
    ? raise('medium', ...RECOGNISED, 'path-production')
    : NO_VIEW;
};

const QUESTIONS: Readonly<Record<string, Question>> = {
  credential_liveness: liveness,
  false_positive_discipline: discipline,
  exploitability,
  pipeline_pragmatism: pragmatism,
  blast_radius_risk: blastRadius,
  disclosure_process: (has) =>
    has('provider-format', 'key-material') && !has(...HARMLESS)
      ? raise('low', 'provider-format', 'key-material')
      : NO_VIEW,
  compliance_exposure: (has) => (has('personal-number') ? raise('high', 'personal-number') : NO_VIEW),
};

/** A lens from a user's spec asks a question that only a model can read, so offline it judges liveness. */
export function opinionOf(lensId: string, secret: Secret): Opinion {
  const question = Object.hasOwn(QUESTIONS, lensId) ? (QUESTIONS[lensId] as Question) : liveness;
  return question((...ids) => hasFact(secret.facts, ...ids), secret);
}
