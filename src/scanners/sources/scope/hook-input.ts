/** Reads what git writes to a pre-push hook: `LOCAL_REF LOCAL_ID REMOTE_REF REMOTE_ID`, a line for each ref. */
import { SecretscanError } from '../../../domain/errors.js';

export interface RefUpdate {
  /** Absent when the ref is being deleted. */
  readonly local: string | undefined;
  readonly remoteRef: string;
  /** Absent when the remote has no such ref. */
  readonly remote: string | undefined;
}

const OBJECT_ID = '[0-9a-f]{40}|[0-9a-f]{64}';
/** Anchored at the end, because the local ref is any expression, such as `HEAD@{1 day ago}`. */
const LINE = new RegExp(`. (${OBJECT_ID}) ([^ ]+) (${OBJECT_ID})$`, 's');

const unlessZero = (id: string): string | undefined => (/^0+$/.test(id) ? undefined : id);

/** A line that cannot be read is an error: to skip it would let its ref through unscanned. */
export function parseHookInput(input: string): RefUpdate[] {
  return input.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const [, local, remoteRef, remote] = LINE.exec(line.trimEnd()) ?? [];
    if (local && remoteRef && remote) return [{ local: unlessZero(local), remoteRef, remote: unlessZero(remote) }];
    throw new SecretscanError(
      'usage',
      `line ${index + 1} of the input is not what git gives a pre-push hook: LOCAL_REF LOCAL_ID REMOTE_REF REMOTE_ID`,
    );
  });
}
