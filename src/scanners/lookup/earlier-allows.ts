/** Under `--settings-from`, an allow comment counts only if that revision already has it. */

import type { Target } from '../../system/git/target.js';
import { BatchCollector } from '../collect/batch-collector.js';
import type { RuleSelection } from '../engine/detector.js';
import { reveal } from '../mask/secret-value.js';
import type { FoundSecret } from '../mask/secrets.js';
import { commitAt, outermost, pathAt, placeInRevision } from '../sources/place.js';
import { sourceAt } from '../sources/scope/listing.js';

/** Those of `allowed` whose value `commit` allows inline in each of their files, at least as many times. */
export async function allowedAlreadyIn(
  commit: string,
  allowed: readonly FoundSecret[],
  target: Target,
  rules: RuleSelection,
): Promise<FoundSecret[]> {
  const places = new Map(allowed.flatMap(({ places }) => places.map((place) => [pathAt(place), outermost(place)])));
  const sources = [...places.values()]
    .flatMap((place) => placeInRevision(place, commit, target.repository?.prefix) ?? [])
    .map(sourceAt);
  const collector = await BatchCollector.create({ git: target, rules });
  const results = await collector.collect(sources).finally(() => collector.close());
  const allows = new Map<string, number>();
  for (const { value, place, allowedInline } of results.flatMap(({ occurrences }) => occurrences)) {
    const key = `${pathAt(place)}\0${value}`;
    if (allowedInline) allows.set(key, (allows.get(key) ?? 0) + 1);
  }
  return allowed.filter(({ places, value }) => {
    // A history lists one line again for each version of its file.
    const used = new Map<string, number>();
    return places.every((place) => {
      const [path, version] = [pathAt(place), commitAt(place)];
      const times = (used.get(`${version}\0${path}`) ?? 0) + 1;
      used.set(`${version}\0${path}`, times);
      return times <= (allows.get(`${path}\0${reveal(value)}`) ?? 0);
    });
  });
}
