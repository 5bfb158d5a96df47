/** Who wrote a commit, and when. */
import { describeCause, SecretscanError } from '../../domain/errors.js';
import { gitClient } from './client.js';
import type { GitContext } from './context.js';

export interface Authorship {
  /** `Name <address>`, as the commit has it. It is not masked. */
  readonly author: string;
  /** ISO 8601. Absent if git cannot read the commit's date. */
  readonly date: string | undefined;
}

/** Windows allows a command line 32,767 characters. */
const COMMITS_PER_CALL = 400;
const LINE = /^([0-9a-f]+)\0(\d[^\0]*)?[^\0]*\0(.*)$/s;

/** By commit. It asks `rev-list`, since the user's settings can make `log` print more, or run a signature program. */
export async function readAuthors(git: GitContext, commits: readonly string[]): Promise<Map<string, Authorship>> {
  const client = await gitClient(git);
  const authors = new Map<string, Authorship>();
  for (let start = 0; start < commits.length; start += COMMITS_PER_CALL) {
    const some = commits.slice(start, start + COMMITS_PER_CALL);
    const output = await client
      .raw(['rev-list', '--no-walk', '--encoding=UTF-8', '--format=%H%x00%aI%x00%an <%ae>', ...some, '--'])
      .catch((error) => {
        throw new SecretscanError('git', `git rev-list failed: ${describeCause(error).split('\n', 1)}`);
      });
    for (const line of output.split('\n')) {
      const [, commit, date, author] = LINE.exec(line) ?? [];
      if (commit && author) authors.set(commit, { author, date });
    }
  }
  return authors;
}
