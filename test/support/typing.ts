import { join } from 'node:path';

/** Runs the command line as if on a terminal, at which `answers` have been typed ahead. */
export function runTyping(box, args, answers) {
  const preload = join(box.root, 'terminal.cjs');
  box.write({ [preload]: 'process.stdin.isTTY = process.stderr.isTTY = true;' });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(preload)}`, TERM: 'dumb' };
  return box.run(args, { env, input: answers.map((answer) => `${answer}\n`).join('') });
}
