/** Where a forge shows a location. */
import type { AuditRepository, Forge } from '../../domain/audit.js';
import { isFile } from '../../domain/paths.js';
import type { Location } from '../../domain/secret.js';
import { HIDDEN } from '../../domain/spans.js';

const PAGES: Record<Forge, { readonly commit: string; readonly file: string }> = {
  github: { commit: 'commit', file: 'blob' },
  gitlab: { commit: '-/commit', file: '-/blob' },
  gitea: { commit: 'commit', file: 'src/commit' },
};

const isWeb = (url: string): boolean => /^https?:\/\//.test(url);

export function commitUrl({ web }: Pick<AuditRepository, 'web'>, commit: string): string | undefined {
  return web && isWeb(web.url) ? `${web.url}/${PAGES[web.forge].commit}/${commit}` : undefined;
}

/** The line as that commit has it. For a message, or a path that is partly hidden, the commit's own page. */
export function locationUrl(
  { web }: Pick<AuditRepository, 'web'>,
  { path, member, line, commit }: Pick<Location, 'path' | 'member' | 'line' | 'commit'>,
): string | undefined {
  if (!web || !commit || !isWeb(web.url)) return undefined;
  if (!isFile(path) || path.includes(HIDDEN)) return commitUrl({ web }, commit);
  const file = path.toWellFormed().split('/').map(encodeURIComponent).join('/');
  return `${web.url}/${PAGES[web.forge].file}/${commit}/${file}${member === undefined ? `#L${line}` : ''}`;
}
