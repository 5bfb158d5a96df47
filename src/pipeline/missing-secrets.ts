/** Looks further for the earlier secrets that this scan did not see: not seeing one is no proof that it is gone. */

import type { RepositoryConfig } from '../config/repository-config.js';
import type { EarlierSecret } from '../domain/report.js';
import { BUILTIN_SCANNER } from '../domain/scanner-run.js';
import { HIDDEN } from '../domain/spans.js';
import { isProvenHarmless } from '../quantify/disposition.js';
import { type Absence, isAsWide, wasInCommits } from '../quantify/prior.js';
import { createRecogniser } from '../quantify/prior-match.js';
import { isDoubted } from '../scanners/facts/generic.js';
import { BUILTIN_RULES } from '../scanners/rules/index.js';
import type { Target } from '../system/git/target.js';
import { findSecretsInScope, type Search } from './find-secrets.js';
import { matchSecrets } from './waiver-matches.js';

interface Sighting {
  /** `undefined` if it was not seen, but not everything could be read. */
  readonly isThere: boolean | undefined;
  readonly isRotated: boolean;
}

type Kind = 'tree' | 'history';
type Look = (earlier: EarlierSecret) => Sighting;

export async function findMissingSecrets(
  unseen: readonly EarlierSecret[],
  target: Target,
  { extent, gaps, scanners: runs, opensContainers }: Search,
  { settings, waivers }: RepositoryConfig,
): Promise<(earlier: EarlierSecret) => Absence & { readonly isRotated: boolean }> {
  const working = new Set(runs.filter(({ status }) => status === 'ok').map(({ name }) => name));
  const ruleIds = new Set([...BUILTIN_RULES, ...settings.customRules].map(({ id }) => id));
  const isOurs = ({ sources, ruleId }: EarlierSecret): boolean =>
    sources.includes(BUILTIN_SCANNER) && ruleIds.has(ruleId);
  const outsidersOf = ({ sources }: EarlierSecret): string[] =>
    sources.filter((name) => name !== BUILTIN_SCANNER && working.has(name));
  const scanners = [
    ...new Set([BUILTIN_SCANNER, ...unseen.filter((earlier) => !isOurs(earlier)).flatMap(outsidersOf)]),
  ];

  const lookOnce = async (kind: Kind, strict: boolean, onlyPaths?: ReadonlySet<string>): Promise<Look> => {
    const options = { scope: { kind }, scanners, includeIgnored: extent.includeIgnored, strict };
    const unhidden = { disabledRules: [], customRules: settings.customRules };
    const result = await findSecretsInScope({ ...target, parts: undefined }, unhidden, { ...options, onlyPaths });
    const secrets = result.found.map(({ secret }) => secret);
    const recognise = createRecogniser(
      secrets,
      result.keyId,
      (secret) => isProvenHarmless(secret) || isDoubted(secret.facts),
    );
    const ids = new Set(unseen.map((earlier) => recognise(earlier)?.id));
    const rotations = await matchSecrets(
      waivers.filter(({ rotated }) => rotated),
      result.found.filter(({ secret }) => ids.has(secret.id)),
    );
    return (earlier) => {
      const secret = recognise(earlier);
      if (!secret) return { isThere: result.gaps.length === 0 ? false : undefined, isRotated: false };
      return { isThere: true, isRotated: rotations.secrets.has(secret.id) };
    };
  };

  /** A repository's settings for an outside scanner can hide a value, but can also be the only rule that finds it. */
  const look = async (kind: Kind, onlyPaths?: ReadonlySet<string>): Promise<Look> => {
    const strict = await lookOnce(kind, true, onlyPaths);
    if (scanners.length === 1) return strict;
    const configured = await lookOnce(kind, false, onlyPaths);
    return (earlier) => (strict(earlier).isThere === false ? configured(earlier) : strict(earlier));
  };

  const hasSeenTree =
    extent.kind === 'tree' &&
    !target.parts &&
    opensContainers &&
    !settings.excludes &&
    !settings.allowlists?.length &&
    settings.disabledRules.length === 0 &&
    working.has(BUILTIN_SCANNER) &&
    scanners.length === 1;
  const needsTree =
    !hasSeenTree &&
    extent.kind !== 'staged' &&
    unseen.some((earlier) => !wasInCommits(earlier) && isAsWide(extent, earlier));
  // Where history decides, all of it is read. For a mere notice, the files that held the secrets will do.
  const historyDecides =
    extent.kind === 'staged' ||
    unseen.some((earlier) => wasInCommits(earlier) || earlier.seenBy.within !== extent.within);
  const held = new Set(unseen.flatMap(({ locations }) => locations.map(({ path }): string => path)));
  // A path that was masked names no file.
  const paths = historyDecides || [...held].some((path) => path.includes(HIDDEN)) ? undefined : held;
  const tree = needsTree ? await look('tree') : undefined;
  const history = target.repository && !target.stream && unseen.length > 0 ? await look('history', paths) : undefined;

  return (earlier) => {
    const [inTree, inHistory] = [tree?.(earlier), history?.(earlier)];
    return {
      extent,
      isDetectable: isOurs(earlier) || outsidersOf(earlier).length > 0,
      inTree: hasSeenTree && gaps.length === 0 ? false : inTree?.isThere,
      inHistory: inHistory?.isThere,
      isRotated: inTree?.isRotated === true || inHistory?.isRotated === true,
    };
  };
}
