/** Works out what a push brings to a server, from what git writes to a pre-receive hook: `OLD_ID NEW_ID REF`. */
import { SecretscanError } from '../../../domain/errors.js';
import type { Scope } from '../../../domain/scope.js';
import type { GitContext } from '../../../system/git/context.js';
import { gitFields } from '../../../system/git/run.js';

const LINE = /^(?:[0-9a-f]{40} ([0-9a-f]{40})|[0-9a-f]{64} ([0-9a-f]{64})) \S/;

/** The ids that refs are to point at. A line that cannot be read is an error: to skip it would let its ref through. */
export function parseReceiveInput(input: string): string[] {
  return input.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const [, sha1, sha256] = LINE.exec(line) ?? [];
    const id = sha1 ?? sha256;
    if (id) return /^0+$/.test(id) ? [] : [id];
    throw new SecretscanError(
      'usage',
      `line ${index + 1} of the input is not what git gives a pre-receive hook: OLD_ID NEW_ID REF`,
    );
  });
}

/** Only branches and tags count as seen. A forge fills refs such as `refs/pull/1/head` from forks, past this hook. */
export async function incomingScope(git: GitContext, objects: readonly string[]): Promise<Scope> {
  const tips = await gitFields(git, ['for-each-ref', '--format=%(objectname)', 'refs/heads', 'refs/tags'], '\n');
  return { kind: 'push', objects, except: [...new Set(tips)] };
}
