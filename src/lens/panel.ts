/** Chooses the lenses that sit on a review. */
import { SecretscanError } from '../domain/errors.js';
import type { Secret } from '../domain/secret.js';
import type { Lens, Spec } from '../domain/spec.js';
import type { Voter } from './reviewer.js';

export const MIN_OPTIONAL_LENSES = 3;
export const MAX_OPTIONAL_LENSES = 5;

export function checkPinnedLenses({ lenses }: Spec, pinned: readonly string[] = []): void {
  const known = lenses.map(({ id }) => id);
  const unknown = pinned.find((id) => !known.includes(id));
  if (unknown !== undefined)
    throw new SecretscanError('usage', `--lenses: no lens is named '${unknown}'; choose from ${known.join(', ')}`);
}

async function selectOptional({ lenses }: Spec, secrets: readonly Secret[], voter: Voter): Promise<string[]> {
  const optional = lenses.filter(({ always }) => !always).sort((a, b) => a.tier - b.tier);
  const picks = optional.length > MIN_OPTIONAL_LENSES ? await voter.selectLenses(optional, secrets) : optional;
  const ids = new Set(picks.slice(0, MAX_OPTIONAL_LENSES).map(({ id }) => id));
  for (const { id } of optional) if (ids.size < MIN_OPTIONAL_LENSES) ids.add(id);
  return [...ids];
}

export async function choosePanel(
  spec: Spec,
  pinned: readonly string[] | undefined,
  secrets: readonly Secret[],
  voter: Voter,
): Promise<Lens[]> {
  const chosen = pinned ?? (await selectOptional(spec, secrets, voter));
  return spec.lenses.filter(({ id, always }) => always || chosen.includes(id));
}
