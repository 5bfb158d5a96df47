/** Results go to stdout; progress and notices go to stderr. */

import { plainLine } from '../report/escape.js';
import { ScanMasker } from '../scanners/mask/scan-masker.js';

const BAR_WIDTH = 24;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

let isBarShown = false;

const isTerminal = (stream: NodeJS.WriteStream): boolean => stream.isTTY === true && process.env.TERM !== 'dumb';

export function wantsColour(): boolean {
  return isTerminal(process.stdout) && !process.env.NO_COLOR;
}

function clearProgress(): void {
  if (isBarShown) process.stderr.write(CLEAR_LINE);
  isBarShown = false;
}

/** A message may repeat an argument or a file name, and either may hold a secret. */
export function printNotice(message: string): void {
  clearProgress();
  process.stderr.write(`secretscan: ${plainLine(new ScanMasker().text(message))}\n`);
}

/** Draws nothing off a terminal, or for a scan that ends before the first redraw. */
export function createProgressBar(): (done: number, total: number) => void {
  let drawnAt = Date.now();
  return (done, total) => {
    if (done === total) return clearProgress();
    if (Date.now() - drawnAt < REDRAW_MS) return;
    drawnAt = Date.now();
    if (!isTerminal(process.stderr)) return;
    const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '-');
    process.stderr.write(`${CLEAR_LINE}Scanning [${bar}] ${done}/${total}`);
    isBarShown = true;
  };
}

export async function printResult(content: string | Iterable<string>): Promise<void> {
  clearProgress();
  for (const piece of typeof content === 'string' ? [content] : content) {
    const failure = await new Promise((resolve) => process.stdout.write(piece, resolve));
    if (failure) return;
  }
}
