import { answerLine } from '../../guard/adapters/protocol.js';
import { MAX_REQUEST_BYTES } from '../../guard/limits.js';
import { readLines } from '../../guard/stream/lines.js';
import { filterStandardStreams } from './io.js';

async function* answerLines(input: AsyncIterable<Buffer>): AsyncGenerator<string> {
  for await (const line of readLines(input, MAX_REQUEST_BYTES)) {
    // Trimming also drops a byte-order mark.
    const request = line?.trim();
    if (request !== '') yield `${answerLine(request)}\n`;
  }
}

export function serveStdio(): Promise<void> {
  return filterStandardStreams(answerLines);
}
