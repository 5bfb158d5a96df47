const NEWLINE = 0x0a;

/** Splits a stream into lines. A line past `maxBytes` yields `undefined` at once, and the rest of it is dropped. */
export async function* readLines(input: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<string | undefined> {
  let parts: Buffer[] = [];
  let length = 0;
  for await (const chunk of input) {
    for (let from = 0; from < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, from);
      const end = newline < 0 ? chunk.length : newline;
      if (length <= maxBytes) {
        parts.push(chunk.subarray(from, end));
        length += end - from;
        if (length > maxBytes) {
          parts = [];
          yield undefined;
        }
      }
      if (newline < 0) break;
      if (length <= maxBytes) yield Buffer.concat(parts).toString();
      parts = [];
      length = 0;
      from = newline + 1;
    }
  }
  if (parts.length > 0) yield Buffer.concat(parts).toString();
}
