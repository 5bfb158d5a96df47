import { SecretscanError } from '../../domain/errors.js';
import { toGuardError } from '../../guard/failure.js';
import { redactStream } from '../../guard/stream/stream.js';
import { type GuardOptions, readOptions } from '../../guard/values/options.js';
import { filterStandardStreams } from './io.js';

function readTypes(options: GuardOptions): ReadonlySet<string> {
  try {
    return readOptions(options).types;
  } catch (error) {
    throw new SecretscanError('usage', toGuardError(error).message);
  }
}

export async function redactCommand(options: GuardOptions): Promise<void> {
  const types = readTypes(options);
  await filterStandardStreams((input) => redactStream(input, types));
}
