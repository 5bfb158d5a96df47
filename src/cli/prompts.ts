/** Questions for a person at a terminal. They go to stderr, and the end of input answers each with nothing. */
import { createInterface } from 'node:readline';

export const canAsk = (): boolean => process.stdin.isTTY === true && process.stderr.isTTY === true;

let lines: AsyncIterator<string> | undefined;

/** The terminal edits the line itself, so Ctrl-C stays a signal. Between questions, input does not keep us running. */
export async function askLine(question: string): Promise<string | undefined> {
  process.stderr.write(`${question} `);
  lines ??= createInterface({ input: process.stdin, terminal: false })[Symbol.asyncIterator]();
  process.stdin.ref();
  const { done, value } = await lines.next();
  process.stdin.unref();
  if (done) process.stderr.write('\n');
  return done ? undefined : value.trim();
}

/** Asks until the answer begins one of the `options`. An empty answer is `usual`. */
export async function askOption<Option extends string>(
  question: string,
  options: readonly Option[],
  usual: Option,
): Promise<Option | undefined> {
  for (;;) {
    const answer = (await askLine(question))?.toLowerCase();
    if (answer === undefined) return undefined;
    const option = answer === '' ? usual : options.find((name) => name.startsWith(answer));
    if (option) return option;
  }
}

export async function confirm(question: string, usual: 'yes' | 'no'): Promise<boolean> {
  return (await askOption(`${question} ${usual === 'yes' ? '[Y/n]' : '[y/N]'}`, ['yes', 'no'], usual)) === 'yes';
}
