/** The masking boundary: candidates with raw values go in, and secrets that are safe to show come out. */
import { createHash } from 'node:crypto';
import { hasFact } from '../../domain/facts.js';
import type { Masked } from '../../domain/masked.js';
import type { Location, Secret } from '../../domain/secret.js';
import type { Candidate, Position } from '../collect/dedup.js';
import { createFingerprinter } from './fingerprint.js';
import type { Redactor } from './scan-masker.js';
import { SecretValue } from './secret-value.js';

export interface FoundSecret {
  readonly secret: Secret;
  readonly value: SecretValue;
  readonly allowedInline: boolean;
}

const ID_LENGTH = 10;
/** Around a personal number is the rest of that person's record, which no rule can mask. */
const NO_SURROUNDINGS = { before: '', after: '' };

/** Ids hash only what the report shows anyway. A token's preview tells it apart; other values need their path. */
function createIdMaker(): (ruleId: string, preview: Masked, path: Masked) => string {
  const repeats = new Map<string, number>();
  const taken = new Set<string>();
  return (ruleId, preview, path) => {
    const name = `${ruleId}\0${preview}\0${preview.startsWith('*') ? path : ''}`;
    for (;;) {
      const repeat = repeats.get(name) ?? 0;
      repeats.set(name, repeat + 1);
      const id = createHash('sha256').update(`${name}\0${repeat}`).digest('hex').slice(0, ID_LENGTH);
      if (taken.size < taken.add(id).size) return id;
    }
  };
}

export function sealCandidates(
  candidates: readonly Candidate[],
  redactor: Redactor,
  isHistory: boolean,
  notify: (notice: string) => void,
): { found: FoundSecret[]; keyId: string } {
  const { fingerprint, keyId } = createFingerprinter(notify);
  for (const { lead } of candidates) redactor.learn(lead.value, lead.facts);
  const makeId = createIdMaker();
  const ids = candidates.map(({ lead }) =>
    makeId(lead.rule.id, redactor.preview(lead.value, lead.rule.kind), redactor.path(lead.place.path)),
  );
  const idsByValue = new Map<string | undefined, string | undefined>(
    candidates.flatMap(({ lead, isNamesake }, index) => (isNamesake ? [] : [[lead.value, ids[index]]])),
  );
  const locate = ({ place: { path, commit, inHead }, line, column }: Position): Location => ({
    path: redactor.path(path),
    line,
    column,
    ...(commit && { commit }),
    ...(inHead && { inHead }),
  });
  const found = candidates.map(({ lead, positions, scanners, allowedInline, isNamesake }, index) => {
    const { value, rule, facts } = lead;
    const secret: Secret = {
      id: ids[index] as string,
      fingerprint: fingerprint(isNamesake ? `\0${value}` : value),
      ruleId: rule.id,
      title: rule.title,
      kind: rule.kind,
      label: rule.label,
      sources: scanners,
      preview: redactor.preview(value, rule.kind),
      hardGate: hasFact(facts, 'key-material', 'verified'),
      facts,
      context: redactor.context(rule.kind === 'pii' ? NO_SURROUNDINGS : lead.surroundings),
      suspicion: Math.round(lead.suspicion * 1000) / 1000,
      locations: positions.map(locate),
      partner: idsByValue.get(lead.partner),
      revokeUrl: rule.revokeUrl,
      inHead: isHistory ? positions.some(({ place }) => place.inHead) : undefined,
    };
    return { secret, value: new SecretValue(value), allowedInline };
  });
  return { found, keyId };
}
