/** Under `--settings-from`, an allow comment counts only if that revision already has it. */
import type { Target } from '../../system/git/target.js';
import { BatchCollector } from '../collect/batch-collector.js';
import type { RuleSelection } from '../engine/detector.js';
import { reveal } from '../mask/secret-value.js';
import type { FoundSecret } from '../mask/secrets.js';
import type { Source } from '../sources/scope/listing.js';

/** Those of `allowed` whose value `commit` allows inline in each of their files, at least as many times. */
export async function allowedAlreadyIn(
  commit: string,
  allowed: readonly FoundSecret[],
  { folder, repository }: Target,
  rules: RuleSelection,
): Promise<FoundSecret[]> {
  // Git's batch reader takes a name to a line.
  const paths = new Set(allowed.flatMap(({ secret }) => secret.locations.map(({ path }) => path)));
  const sources = [...paths]
    .filter((path) => !/[\r\n]/.test(path))
    .map((path): Source => ({ kind: 'blob', oid: `${commit}:${repository?.prefix}${path}`, places: [{ path }] }));
  const scanner = await BatchCollector.create({ folder, rules });
  const results = await scanner.collect(sources).finally(() => scanner.close());
  const allows = new Map<string, number>();
  for (const { value, place, allowedInline } of results.flatMap(({ occurrences }) => occurrences)) {
    const key = `${place.path}\0${value}`;
    if (allowedInline) allows.set(key, (allows.get(key) ?? 0) + 1);
  }
  return allowed.filter(({ secret, value }) => {
    // A history lists one line again for each version of its file.
    const used = new Map<string, number>();
    return secret.locations.every(({ path, commit: version }) => {
      const times = (used.get(`${version}\0${path}`) ?? 0) + 1;
      used.set(`${version}\0${path}`, times);
      return times <= (allows.get(`${path}\0${reveal(value)}`) ?? 0);
    });
  });
}
