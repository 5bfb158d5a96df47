/**
 * Redacts a stream of bytes. While input flows, enough is held back that no chunk edge can matter. When it slows,
 * finished lines are passed on, so that a live log stays live.
 */
import { markedEncoding } from '../../system/text.js';
import { BYTES, type InputState, StreamWindow, utf16 } from './stream-window.js';

const MARK_BYTES = 2;
const MAX_DELAY_MS = 100;
const NOTHING: Buffer = Buffer.alloc(0);

export class StreamRedactor {
  readonly #types: ReadonlySet<string>;
  #windows: StreamWindow[] | undefined;
  #head = NOTHING;

  constructor(types: ReadonlySet<string>) {
    this.#types = types;
  }

  /** Takes a chunk, and returns the output that is ready. */
  push(chunk: Buffer, state: InputState): Buffer {
    if (this.#windows) return this.#windows.reduce((bytes, window) => window.push(bytes, state), chunk);
    this.#head = Buffer.concat([this.#head, chunk]);
    if (this.#head.length < MARK_BYTES && state !== 'ended') return NOTHING;
    const encoding = markedEncoding(this.#head);
    // Marked text is read as bytes too, because binary data may begin like a mark.
    const readings = encoding?.startsWith('utf-16') ? [utf16(encoding), BYTES] : [BYTES];
    this.#windows = readings.map((units) => new StreamWindow(this.#types, units));
    return this.push(this.#head, state);
  }
}

export async function* redactStream(input: AsyncIterable<Buffer>, types: ReadonlySet<string>): AsyncGenerator<Buffer> {
  const redactor = new StreamRedactor(types);
  const chunks = input[Symbol.asyncIterator]();
  let timer: NodeJS.Timeout | undefined;
  let overdue: Promise<undefined> | undefined;
  for (let next = chunks.next(); ; ) {
    const read = await (overdue ? Promise.race([overdue, next]) : next);
    const output =
      read?.done === false ? redactor.push(read.value, 'flowing') : redactor.push(NOTHING, read ? 'ended' : 'paused');
    if (read?.done !== false || output.length > 0) {
      clearTimeout(timer);
      overdue = undefined;
      yield output;
    }
    if (read?.done) return;
    if (!read) continue;
    next = chunks.next();
    overdue ??= new Promise((resolve) => {
      timer = setTimeout(resolve, MAX_DELAY_MS, undefined);
    });
  }
}
