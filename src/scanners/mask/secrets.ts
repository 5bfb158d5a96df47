/** Makes a secret, which is safe to show, of each candidate. */

import { hash } from 'node:crypto';
import { hasFact } from '../../domain/facts.js';
import type { Masked } from '../../domain/masked.js';
import type { Location, Secret } from '../../domain/secret.js';
import { NO_SURROUNDINGS } from '../collect/context/index.js';
import type { Candidate, Position } from '../collect/dedup.js';
import { commitAt, isInHead, memberAt, type Place, pathAt } from '../sources/place.js';
import { createFingerprinter } from './fingerprint.js';
import { createRuleNamer } from './rule-names.js';
import type { ScanMasker } from './scan-masker.js';
import { SecretValue } from './secret-value.js';

/** Only `secret` is ever written. */
export interface FoundSecret {
  readonly secret: Secret;
  readonly value: SecretValue;
  /** Where each of the secret's locations really is. */
  readonly places: readonly Place[];
  readonly allowedInline: boolean;
}

const ID_LENGTH = 10;

/** Ids hash only what the report shows anyway. A token's preview tells it apart; other values need their path. */
function createIdMaker(): (ruleId: string, preview: Masked, path: Masked) => string {
  const repeats = new Map<string, number>();
  const taken = new Set<string>();
  return (ruleId, preview, path) => {
    const name = `${ruleId}\0${preview}\0${preview.startsWith('*') ? path : ''}`;
    for (;;) {
      const repeat = repeats.get(name) ?? 0;
      repeats.set(name, repeat + 1);
      const id = hash('sha256', `${name}\0${repeat}`).slice(0, ID_LENGTH);
      if (taken.size < taken.add(id).size) return id;
    }
  };
}

function locationOf({ place, line, column }: Position, masker: ScanMasker): Location {
  const [member, commit] = [memberAt(place), commitAt(place)];
  const layer = place.kind === 'member' ? place.layer : undefined;
  return {
    path: masker.maskName(pathAt(place)),
    ...(member !== undefined && { member: masker.maskName(member) }),
    ...(layer?.addedBy && { addedBy: masker.text(layer.addedBy) }),
    ...(layer?.isDeleted && { deletedLater: true }),
    line,
    column,
    ...(commit && { commit }),
    ...(isInHead(place) && { inHead: true }),
  };
}

export function toSecrets(
  candidates: readonly Candidate[],
  masker: ScanMasker,
  isHistory: boolean,
  notify: (notice: string) => void,
): { found: FoundSecret[]; keyId: string } {
  const { fingerprint, keyId } = createFingerprinter(notify);
  for (const { primary } of candidates) masker.learn(primary.value, primary.facts);
  const makeId = createIdMaker();
  const namesOf = createRuleNamer(candidates, masker);
  const ids = candidates.map(({ primary }) =>
    makeId(
      namesOf(primary.rule).ruleId,
      masker.preview(primary.value, primary.rule.kind),
      masker.maskName(pathAt(primary.place)),
    ),
  );
  const idsByValue = new Map<string | undefined, string | undefined>(
    candidates.flatMap(({ primary, isHarmlessUseOfSameWord }, index) =>
      isHarmlessUseOfSameWord ? [] : [[primary.value, ids[index]]],
    ),
  );
  const found = candidates.map(({ primary, positions, scanners, allowedInline, isHarmlessUseOfSameWord }, index) => {
    const { value, rule, facts } = primary;
    // Around a personal number is the rest of that person's record, which no rule can mask.
    const surroundings = rule.kind === 'pii' ? NO_SURROUNDINGS : primary.surroundings;
    const secret: Secret = {
      id: ids[index] as string,
      fingerprint: fingerprint(isHarmlessUseOfSameWord ? `\0${value}` : value),
      ...namesOf(rule),
      kind: rule.kind,
      label: rule.label,
      sources: scanners,
      name: masker.variable(surroundings.name),
      preview: masker.preview(value, rule.kind),
      length: value.length,
      hardGate: hasFact(facts, 'key-material', 'verified'),
      facts,
      context: masker.context(surroundings),
      suspicion: Math.round(primary.suspicion * 1000) / 1000,
      locations: positions.map((position) => locationOf(position, masker)),
      partner: idsByValue.get(primary.partner),
      revokeUrl: rule.revokeUrl,
      inHead: isHistory ? positions.some(({ place }) => isInHead(place)) : undefined,
    };
    return { secret, value: new SecretValue(value), places: positions.map(({ place }) => place), allowedInline };
  });
  return { found, keyId };
}
