/** Recognises an earlier round's secret among this round's, wherever it has moved. */
import { groupBy } from '../domain/collections.js';
import { hasFact } from '../domain/facts.js';
import type { EarlierSecret } from '../domain/report.js';
import type { Secret } from '../domain/secret.js';

const lookOf = ({ ruleId, preview }: Pick<Secret, 'ruleId' | 'preview'>): string => `${ruleId}\0${preview}`;

/**
 * `secrets` come worst first, fingerprinted under `keyId`. Under another key, one that looks the same is taken to be
 * the same, which errs towards STILL_OPEN. `isCleared` says that this round would not raise it by itself.
 */
export function createRecogniser<T extends Secret>(
  secrets: readonly T[],
  keyId: string | undefined,
  isCleared: (secret: T) => boolean,
): (earlier: EarlierSecret) => T | undefined {
  const byFingerprint = new Map(secrets.map((secret) => [secret.fingerprint, secret]));
  const byLook = groupBy(secrets, lookOf);

  return (earlier) => {
    const paths = new Set(earlier.locations.map(({ path }) => path));
    const stayed = ({ locations }: T): boolean => locations.some(({ path }) => paths.has(path));
    if (keyId !== earlier.seenBy.keyId) {
      const alike = byLook.get(lookOf(earlier)) ?? [];
      const raised = alike.filter((secret) => !isCleared(secret));
      const here = raised.filter(stayed);
      return here.find(({ id }) => id === earlier.id) ?? here[0] ?? raised[0] ?? alike.find(stayed);
    }
    const same = byFingerprint.get(earlier.fingerprint);
    // A weak password is also an ordinary word, and a harmless use of that word in another file is not the password.
    const isMereWord =
      same?.kind === 'generic' && !hasFact(same.facts, 'random-body') && isCleared(same) && !stayed(same);
    return isMereWord ? undefined : same;
  };
}
