/** The scopes that are made of commits: a range, a push and the whole history. */
import { SecretscanError } from '../../../domain/errors.js';
import { ObjectReader } from '../../../system/git/objects.js';
import { gitFields } from '../../../system/git/run.js';
import type { BlobPlace, RawPath } from '../place.js';
import { addChange } from './changes.js';
import { forEachCommitChange } from './commit-changes.js';
import { emptyListing, type Listing } from './listing.js';
import { type Change, forEachTreeEntry, type GitTarget, pathspec, renameFlag } from './raw-diff.js';

interface Walk {
  /** Arguments for `git rev-list`, and further revisions for its standard input. */
  readonly revisions: readonly string[];
  readonly tips?: readonly string[];
  readonly findRenames: boolean;
}

const inputOf = ({ tips = [] }: Walk): string => tips.map((tip) => `${tip}\n`).join('');

async function missingObjects(target: GitTarget, walk: Walk): Promise<Set<string>> {
  const args = ['rev-list', '--objects', '--quiet', '--missing=print', '--stdin', ...walk.revisions, '--'];
  return new Set((await gitFields(target, args, '\n', { input: inputOf(walk) })).map((line) => line.slice('?'.length)));
}

interface Commits {
  /** Oldest first. */
  readonly commits: readonly string[];
  /** The objects that a partial clone lacks. Asked for one by one, each would end the git process that reads them. */
  readonly missing: ReadonlySet<string> | undefined;
}

async function listCommits(target: GitTarget, walk: Walk): Promise<Commits> {
  const args = ['rev-list', '--reverse', '--date-order', '--stdin', ...walk.revisions, '--'];
  const [commits, missing] = await Promise.all([
    gitFields(target, args, '\n', { input: inputOf(walk) }),
    target.repository.partial ? missingObjects(target, walk) : undefined,
  ]);
  return { commits, missing };
}

async function walkCommits(
  target: GitTarget,
  walk: Walk,
  listing: Listing,
  visit: (change: Change) => void,
  listed?: Commits,
): Promise<void> {
  const { commits, missing } = listed ?? (await listCommits(target, walk));
  if (commits.length === 0) return;
  const touching = new Set<string | undefined>();
  await forEachCommitChange(target, commits, walk.findRenames ? renameFlag(target) : '--no-renames', (change) => {
    touching.add(change.commit);
    if (missing?.has(change.oid)) listing.skipped.push({ path: change.path, reason: 'unreadable' });
    else visit(change);
  });
  const inScope = pathspec(target).length === 0 ? commits : commits.filter((commit) => touching.has(commit));
  listing.commits = inScope.length;
  for (const commit of inScope) {
    listing.sources.push({
      kind: 'message',
      oid: commit,
      places: [{ kind: 'object', role: 'commit message', oid: commit, commit }],
    });
  }
}

/** Lists tags' messages and the blobs and trees that refs name outright. */
async function peel(
  target: GitTarget,
  oids: readonly string[],
  listing: Listing,
  visit: (change: Change) => void,
): Promise<void> {
  const reader = new ObjectReader(target);
  const follow = async (oid: string): Promise<void> => {
    let start = '';
    const header = await reader.read(oid, (piece) => {
      if (start.length < 100) start += piece.toString('latin1', 0, 100);
    });
    if (!header) throw new SecretscanError('git', `the repository has no object ${oid.slice(0, 9)}`);
    if (header.type === 'commit') return;
    if (header.type === 'tag') {
      listing.sources.push({ kind: 'message', oid, places: [{ kind: 'object', role: 'tag message', oid }] });
      return follow(/^object (\w+)/.exec(start)?.[1] ?? '');
    }
    if (header.type === 'tree') await forEachTreeEntry(target, oid, visit);
    else listing.sources.push({ kind: 'blob', oid, places: [{ kind: 'object', role: 'tagged blob', oid }] });
  };
  try {
    await Promise.all([...new Set(oids)].map(follow));
  } finally {
    reader.close();
  }
}

export async function listRange(target: GitTarget, range: string): Promise<Listing> {
  if (!range.includes('..') || range.startsWith('-')) {
    throw new SecretscanError('usage', `--range takes two revisions, such as origin/main..HEAD, not '${range}'`);
  }
  const listing = emptyListing();
  await walkCommits(target, { revisions: [range], findRenames: true }, listing, (change) => addChange(listing, change));
  return listing;
}

export async function listPush(
  target: GitTarget,
  objects: readonly string[],
  except: readonly string[],
): Promise<Listing> {
  const listing = emptyListing();
  if (objects.length === 0) return listing;
  // A remote may have more branches than a command line has room for.
  const walk = { revisions: [], tips: [...objects, ...except.map((oid) => `^${oid}`)], findRenames: true };
  const visit = (change: Change): void => addChange(listing, change);
  const listed = await listCommits(target, walk).catch(async (error) => {
    // If an object is missing, this says so more clearly.
    await peel(target, objects, listing, visit);
    throw error;
  });
  await walkCommits(target, walk, listing, visit, listed);
  // Most pushes name only commits that they send, and then no git process need ask what these are.
  const commits = new Set(listed.commits);
  const others = objects.filter((oid) => !commits.has(oid));
  await peel(target, others, listing, visit);
  return listing;
}

export async function listHistory(target: GitTarget): Promise<Listing> {
  const { head } = target.repository;
  const inHead = new Map<string, string>();
  const walk = { revisions: ['--all'], findRenames: false };
  const [listed, refs] = await Promise.all([
    listCommits(target, walk),
    gitFields(target, ['for-each-ref', '--format=%(objecttype) %(objectname)'], '\n'),
    head && forEachTreeEntry(target, head, ({ path, oid }) => inHead.set(path, oid)),
  ]);

  const listing = emptyListing();
  const placesOfBlob = new Map<string, BlobPlace[]>();
  // One string for each path, and none that keeps a read of git's output alive.
  const paths = new Map<string, RawPath>();
  const add = (change: Change): void => {
    if (change.isSubmodule) {
      addChange(listing, change);
      return;
    }
    const path = paths.get(change.path) ?? change.path;
    paths.set(path, path);
    const { oid, commit } = change;
    const place: BlobPlace = { kind: 'blob', path, oid, commit, inHead: inHead.get(path) === oid || undefined };
    const known = placesOfBlob.get(oid);
    if (known === undefined) {
      const places = [place];
      placesOfBlob.set(oid, places);
      listing.sources.push({ kind: 'blob', oid, places });
    } else if (!known.some((other) => other.path === path)) known.push(place);
  };
  await walkCommits(target, walk, listing, add, listed);

  const others = refs.filter((ref) => !ref.startsWith('commit ')).map((ref) => ref.slice(ref.indexOf(' ') + 1));
  await peel(target, others, listing, add);
  return listing;
}
