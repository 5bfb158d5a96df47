/** Where a waiver holds. Paths are from the top of the repository. */
import ignore from 'ignore';
import { FIXTURE } from '../../../domain/facts.js';
import { isLimited, type WaiverPlaces } from '../../../domain/waiver.js';
import { pathFacts } from '../../text/path-class.js';

export const isFixturePath = (path: string): boolean => pathFacts(path).some((id) => FIXTURE.includes(id));

export function globTest(globs: readonly string[]): (path: string) => boolean {
  const matcher = ignore({ allowRelativePaths: true, ignorecase: false }).add(globs);
  return (path) => matcher.ignores(path);
}

/** The glob that stands for this one file. */
export const globOfPath = (path: string): string => `/${path.replace(/[\\*?[\]]| $/g, '\\$&')}`;

/** Whether each of the paths is one where some waiver holds. */
export function holdsAt(waivers: readonly WaiverPlaces[], paths: readonly string[]): boolean {
  if (waivers.length === 0 || !waivers.every(isLimited)) return waivers.length > 0;
  const isWithin = globTest(waivers.flatMap(({ within = [] }) => within));
  const inFixtures = waivers.some(({ fixture }) => fixture);
  return paths.every((path) => (inFixtures && isFixturePath(path)) || isWithin(path));
}

/** Wherever either holds. */
export function joinPlaces(a: WaiverPlaces, b: WaiverPlaces): WaiverPlaces {
  if (!isLimited(a) || !isLimited(b)) return { fixture: undefined, within: undefined };
  const within = [...new Set([...(a.within ?? []), ...(b.within ?? [])])];
  return { fixture: a.fixture || b.fixture || undefined, within: within.length > 0 ? within : undefined };
}
