/** Gives each location that names a commit the author and date of that commit. */
import { crop } from '../domain/masked.js';
import type { GitContext } from '../system/git/context.js';
import type { Search } from './find-secrets.js';

const MAX_AUTHOR_LENGTH = 200;

export async function addAuthors(search: Search, git: GitContext): Promise<Search> {
  const { found, masker } = search;
  const commits = new Set(found.flatMap(({ secret }) => secret.locations.flatMap(({ commit }) => commit ?? [])));
  if (commits.size === 0) return search;
  const { readAuthors } = await import('../system/git/authors.js');
  const authors = await readAuthors(git, [...commits]);
  const names = new Set([...authors.values()].map(({ author }) => author));
  const shown = new Map([...names].map((name) => [name, crop(masker.text(name), MAX_AUTHOR_LENGTH)]));
  const withAuthors = found.map(({ secret, ...rest }) => {
    const locations = secret.locations.map((location) => {
      const written = authors.get(location.commit ?? '');
      return written ? { ...location, author: shown.get(written.author), date: written.date } : location;
    });
    return { ...rest, secret: { ...secret, locations } };
  });
  return { ...search, found: withAuthors };
}
