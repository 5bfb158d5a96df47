/** With git-crypt or transcrypt a file is clear text on disk, and git publishes ciphertext. */
import { gitFields } from '../../../system/git/run.js';
import type { Target } from '../../../system/git/target.js';
import { rawPathOf } from '../place.js';
import { type Listing, pathOf, sourceAt } from './listing.js';

const ENCRYPTING_FILTER = String.raw`^filter\.(git-crypt|crypt)(-[A-Za-z0-9_-]+)?\.clean$`;

async function blobsUnder(target: Target, setting: string): Promise<(readonly [string, string])[]> {
  const filter = setting.slice('filter.'.length, -'.clean'.length);
  const entries = await gitFields(target, ['ls-files', '-z', '--stage', '--', `:(attr:filter=${filter})`], '\0');
  return entries.map((entry) => [rawPathOf(entry.slice(entry.indexOf('\t') + 1)), entry.split(' ')[1] as string]);
}

/**
 * Reads what git holds in place of each tracked file that this clone encrypts. A file that was added before its
 * filter was set up is clear text there too, and so is still found.
 */
export async function withEncryptedFilesAsStored(target: Target, listed: Promise<Listing>): Promise<Listing> {
  if (!target.repository?.workTree) return listed;
  const [listing, settings] = await Promise.all([
    listed,
    gitFields(target, ['config', '--name-only', '--get-regexp', ENCRYPTING_FILTER], '\n', { accept: [1] }),
  ]);
  if (settings.length === 0) return listing;
  const blobs = new Map((await Promise.all(settings.map((setting) => blobsUnder(target, setting)))).flat());
  const sources = listing.sources.map((source) => {
    const oid = source.kind === 'file' ? blobs.get(pathOf(source)) : undefined;
    const [place] = source.places;
    return oid && place?.kind === 'file' ? sourceAt({ kind: 'blob', path: place.path, oid }) : source;
  });
  return { ...listing, sources };
}
