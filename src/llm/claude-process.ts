/** Runs the Claude Code program where it can find nothing of the scanned repository, and leaves nothing behind. */

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { HAS_GROUPS, killGroup } from '../system/process-group.js';
import { onShutdown } from '../system/shutdown.js';
import { CallFailure, MAX_REPLY_BYTES, tooLarge } from './backend.js';

export interface ClaudeInput {
  readonly stdin: string;
  readonly system?: string;
}

export interface ClaudeOutput {
  readonly exitCode?: number;
  readonly stdout: string;
  readonly stderr: string;
}

const SWITCHES = {
  // Otherwise `@path` in a prompt is replaced by that file's unmasked content.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  CLAUDE_CODE_MAX_RETRIES: '0',
};
/** Other backends' keys, and what a git hook's environment says about the repository. */
const WITHHELD = /^(?:SECRETSCAN_|OPENROUTER_|OPENAI_|GIT_|(?:OLD)?PWD$)/;

export async function runClaude(
  program: string,
  args: readonly string[],
  { stdin: input, system }: ClaudeInput,
  signal: AbortSignal,
): Promise<ClaudeOutput> {
  const folder = mkdtempSync(join(tmpdir(), 'secretscan-claude-'));
  const [cwd, systemFile] = [join(folder, 'empty'), join(folder, 'system.txt')];
  mkdirSync(cwd);
  // On Windows `claude` may be a batch file, whose arguments can hold no line break.
  if (system !== undefined) writeFileSync(systemFile, system);
  const inherited = Object.entries(process.env).filter(([name]) => !WITHHELD.test(name));
  const child = execa(program, system === undefined ? args : [...args, '--system-prompt-file', systemFile], {
    cwd,
    input,
    env: { ...Object.fromEntries(inherited), ...SWITCHES },
    extendEnv: false,
    detached: HAS_GROUPS,
    maxBuffer: MAX_REPLY_BYTES,
    reject: false,
  });
  // A grandchild that holds the pipes would outlast the deadline, so the whole group goes. It has nothing to save.
  const kill = (): void => killGroup(child.pid);
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true });
  const withdrawals = [onShutdown(removeFolder), onShutdown(kill)];
  signal.addEventListener('abort', kill);
  const result = await child;
  signal.removeEventListener('abort', kill);
  removeFolder();
  for (const withdraw of withdrawals) withdraw();
  if (child.pid === undefined) throw new CallFailure('unavailable', `${program} cannot be run (${result.code})`);
  if (result.isMaxBuffer) throw tooLarge();
  return result;
}
