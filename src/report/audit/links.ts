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

/** The line as that commit has it. For a message, or a path that is partly hidden, the commit's own page. */
export function locationUrl(
  { web }: Pick<AuditRepository, 'web'>,
  { path, member, line, commit }: Pick<Location, 'path' | 'member' | 'line' | 'commit'>,
): string | undefined {
  if (!web || !commit || !/^https?:\/\//.test(web.url)) return undefined;
  const pages = PAGES[web.forge];
  if (!isFile(path) || path.includes(HIDDEN)) return `${web.url}/${pages.commit}/${commit}`;
  const file = path.toWellFormed().split('/').map(encodeURIComponent).join('/');
  return `${web.url}/${pages.file}/${commit}/${file}${member === undefined ? `#L${line}` : ''}`;
}
