/** Divides an audit among machines that share nothing, and puts their results together. */
import type { Audit, Shard } from '../domain/audit.js';
import { groupBy } from '../domain/collections.js';
import { SecretscanError } from '../domain/errors.js';
import { joinMasked, type Masked, masked } from '../domain/masked.js';
import { combine } from './combine.js';
import { digestOf } from './digest.js';
import type { NamedRemote } from './sources/index.js';

export interface ShardAudit {
  /** For errors. */
  readonly path: string;
  readonly audit: Audit;
}

const SHARDS_NAMED = 20;

/** A repository's name alone decides its shard, so it stays with its mirror and its result when others come and go. */
export function takeShard(
  remotes: readonly NamedRemote[],
  { index, count }: Pick<Shard, 'index' | 'count'>,
): { remotes: NamedRemote[]; shard: Shard } {
  return {
    remotes: remotes.filter(({ name }) => Number.parseInt(digestOf(name).slice(0, 8), 16) % count === index - 1),
    shard: { index, count, listId: digestOf(remotes.map(({ name }) => name).sort()) },
  };
}

function checkAlike(audits: readonly ShardAudit[], keyOf: (audit: Audit) => unknown, difference: string): void {
  const [first, ...others] = audits;
  const other = first && others.find(({ audit }) => keyOf(audit) !== keyOf(first.audit));
  if (other) throw new SecretscanError('config', `cannot merge ${first.path} and ${other.path}: ${difference}`);
}

function checkDistinct(audits: readonly ShardAudit[]): void {
  const holdings = audits.flatMap(({ path, audit: { shard, repositories } }) =>
    [...(shard ? [`shard ${shard.index}`] : []), ...repositories.map(({ name }) => `the repository ${name}`)].map(
      (what) => ({ what, path }),
    ),
  );
  for (const [what, [first, second]] of groupBy(holdings, (holding) => holding.what)) {
    if (second) throw new SecretscanError('usage', `cannot merge ${first?.path} and ${second.path}: both hold ${what}`);
  }
}

function gapsAmong(shards: readonly Shard[]): Masked[] {
  const count = shards[0]?.count ?? 0;
  const present = new Set(shards.map(({ index }) => index));
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter((index) => !present.has(index));
  const names = missing.slice(0, SHARDS_NAMED).map((index) => masked`${index}/${count}`);
  const more = missing.length > names.length ? masked` and ${missing.length - names.length} more` : masked``;
  return [
    ...(missing.length > 0 ? [masked`No result for shard ${joinMasked(names, ', ')}${more}.`] : []),
    ...(new Set(shards.map(({ listId }) => listId)).size > 1
      ? [masked`The shards were given different lists of repositories, so one may be in none of them.`]
      : []),
  ];
}

/** `audits` is not empty. `gaps` are those that the caller knows of. */
export function mergeShards(audits: readonly ShardAudit[], gaps: readonly Masked[]): Audit {
  checkAlike(audits, ({ keyId }) => keyId, 'they were made with different keys. Give every shard one SECRETSCAN_KEY');
  checkAlike(audits, ({ shard }) => shard?.count, 'they were divided into different numbers of shards');
  checkDistinct(audits);
  const parts = audits.map(({ audit }) => audit);
  const starts = parts.map(({ startedAt }) => Date.parse(startedAt));
  const startedAt = new Date(Math.min(...starts));
  const merged = combine(parts, {
    startedAt,
    keyId: parts[0]?.keyId ?? '',
    gaps: [
      ...gaps,
      ...gapsAmong(parts.flatMap(({ shard }) => shard ?? [])),
      // An earlier merge that lacked a shard has a gap which none of its repositories shows.
      ...parts.flatMap((part) => (part.shard || part.complete ? [] : part.gaps)),
    ],
  });
  const endedAt = Math.max(...parts.map(({ durationMs }, index) => (starts[index] ?? 0) + durationMs));
  return { ...merged, gaps: [...new Set(merged.gaps)], durationMs: endedAt - startedAt.getTime() };
}
