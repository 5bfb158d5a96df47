/** The commands that explain a scan. Their code is loaded only when one of them runs. */
import type { Command } from 'commander';
import type { Report } from '../domain/report.js';
import type { ScanOptions } from '../pipeline/index.js';
import { printResult } from './console.js';
import type { Finish } from './exit-codes.js';
import { exitCodeOf } from './exit-codes.js';
import { addScanFlags, addScopeFlags, type ScanFlags, scanOptionsOf } from './scan-flags.js';

type Explain = (options: ScanOptions, words: readonly string[]) => Promise<readonly [report: Report, text: string]>;

export function addReviewCommands(program: Command, finish: Finish): void {
  const add = (usage: string, description: string, explain: Explain): void => {
    const command = addScanFlags(addScopeFlags(program.command(usage).description(description)));
    command.action(async () => {
      const flags = command.optsWithGlobals<ScanFlags>();
      const [report, text] = await explain(scanOptionsOf(flags), command.args);
      await printResult(`${text}\nverdict=${report.verdict} score=${report.score}/100\n`);
      // Explaining a leak is not a failure, so these gate only when they are told to.
      const gates = program.getOptionValueSource('failOn') === 'cli';
      finish(gates ? exitCodeOf(report.verdict, flags.failOn) : 0);
    });
  };
  add('describe', 'summarise a scan, and say whether it is safe to publish', async (options) => {
    const { report, markdown } = await (await import('../commands/describe.js')).describe(options);
    return [report, markdown];
  });
  add('improve', 'say how to rotate and remove each secret, with commands', async (options) => {
    const { report, markdown } = await (await import('../commands/improve/index.js')).improve(options);
    return [report, markdown];
  });
  add('ask <question...>', 'answer a question from a scan', async (options, words) => {
    const { report, answer } = await (await import('../commands/ask.js')).ask(words.join(' '), options);
    return [report, answer];
  });
}
