/** What a value proves about itself, with no scorer: that it is encrypted, public, expired or no value at all. */
import type { FactId } from '../../../domain/facts.js';
import type { Hit } from '../../engine/hit.js';
import { isCiphertext } from './ciphertext.js';
import { isClientKey } from './client-keys.js';
import { isPublishedSample } from './samples.js';
import { isInExpiredLink, isInPictureLink } from './signed-links.js';
import { isVariable } from './variables.js';

export function valueFact(hit: Hit, path: string): FactId | undefined {
  const { kind } = hit.rule;
  // A repository's own rule says what it wants raised, however that looks.
  if (kind === 'private-key' || kind === 'pii' || hit.facts.includes('custom-rule')) return undefined;
  // A provider's token is in the clear, whatever is written around it.
  if (kind === 'generic' && isCiphertext(hit, path)) return 'ciphertext';
  if (kind === 'generic' && isVariable(hit, path)) return 'reference';
  if (isPublishedSample(hit.value)) return 'vendor-sample';
  if (isInExpiredLink(hit)) return 'expired';
  return isClientKey(hit, path) || (kind === 'generic' && isInPictureLink(hit)) ? 'public-by-design' : undefined;
}
