/** The agent guard's commands. Each loads its code only when it runs, so that git hooks do not pay for it. */
import type { Command } from 'commander';
import { SecretscanError } from '../domain/errors.js';
import type { Finish } from './exit-codes.js';
import { commaList } from './parsers.js';

interface Flags {
  readonly secretTypes?: string[];
}

const TYPES_HELP = 'look only for these types (default: all but personal data)';

export function addGuardCommands(program: Command, finish: Finish): void {
  program
    .command('redact')
    .description('copy stdin to stdout with each secret replaced')
    .option('--secret-types <names>', TYPES_HELP, commaList)
    .action(async ({ secretTypes }: Flags) => {
      const { redactCommand } = await import('../commands/guard/redact.js');
      await redactCommand({ secretTypes });
    });

  const guard = program
    .command('guard')
    .description("keep secrets out of an agent's payloads and tool calls")
    .option('--stdio', 'answer line-delimited JSON requests on stdin')
    .action(async ({ stdio }: { stdio?: true }) => {
      if (!stdio) throw new SecretscanError('usage', 'guard needs --stdio or claude-hook');
      const { serveStdio } = await import('../commands/guard/stdio.js');
      await serveStdio();
    });

  guard
    .command('claude-hook')
    .description('as a Claude Code hook, deny a tool call or prompt that holds a secret')
    // A usage error would exit 4, which Claude Code ignores: a typo in its settings would switch the guard off.
    .option('--secret-types [names]', TYPES_HELP)
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async ({ secretTypes }: { secretTypes?: string | true }, command: Command) => {
      const { runClaudeHook } = await import('../commands/guard/claude-hook.js');
      finish(await runClaudeHook(secretTypes, command.args));
    });
}
