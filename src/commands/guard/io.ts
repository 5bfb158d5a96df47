/** What `redact` and `guard` share: standard input goes through a filter to standard output. */
import { pipeline } from 'node:stream/promises';
import { describeCause, errorCode, SecretscanError } from '../../domain/errors.js';

type Filter = (input: AsyncIterable<Buffer>) => AsyncIterable<Buffer | string>;

/** A reader that leaves early, such as `head`, ends the command quietly. */
export async function filterStandardStreams(filter: Filter): Promise<void> {
  try {
    await pipeline(process.stdin, filter, process.stdout, { end: false });
  } catch (error) {
    if (errorCode(error) !== 'EPIPE')
      throw new SecretscanError('io', `cannot filter the stream: ${describeCause(error)}`);
  }
}
