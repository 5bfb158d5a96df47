/**
 * Claude Code's hook protocol. A clean event gets no reply at all: `allow` would skip the user's permission prompt,
 * and any other text would be added to the model's context.
 */
import { GuardError } from '../failure.js';
import { findSecrets, listTypes } from '../values/find.js';
import { type GuardOptions, isRecord } from '../values/options.js';
import { redact } from '../values/redact.js';

const malformed = (problem: string): GuardError => new GuardError('normalization_error', `the hook's input ${problem}`);

function parseEvent(input: string): Record<string, unknown> {
  let event: unknown;
  try {
    event = JSON.parse(input);
  } catch {
    // The parser's message quotes the input.
    throw malformed('is not JSON');
  }
  if (!isRecord(event) || typeof event.hook_event_name !== 'string') throw malformed('has no hook_event_name');
  return event;
}

function answerToolUse({ tool_name, tool_input }: Record<string, unknown>, options: GuardOptions): object | undefined {
  if (tool_input === undefined) throw malformed('has no tool_input');
  const types = listTypes(findSecrets(tool_input, options));
  if (!types) return undefined;
  const tool = typeof tool_name === 'string' ? redact(tool_name) : 'this tool';
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: `secretscan: the input to ${tool} holds a secret (${types}). Leave it out, or refer to it by an environment variable.`,
    },
  };
}

function answerPrompt({ prompt }: Record<string, unknown>, options: GuardOptions): object | undefined {
  if (typeof prompt !== 'string') throw malformed('has no prompt');
  const types = listTypes(findSecrets(prompt, options));
  if (!types) return undefined;
  // Without the flag the notice repeats the prompt. Hooks in use set it at either level, so both are given.
  return {
    decision: 'block',
    reason: `secretscan: the prompt holds a secret (${types}). Remove it and send the prompt again.`,
    suppressOriginalPrompt: true,
    hookSpecificOutput: { hookEventName: 'UserPromptSubmit', suppressOriginalPrompt: true },
  };
}

/** The reply that stops the event, or nothing if it may go on. */
export function answerClaudeHook(input: string, options: GuardOptions): object | undefined {
  const event = parseEvent(input);
  if (event.hook_event_name === 'PreToolUse') return answerToolUse(event, options);
  return event.hook_event_name === 'UserPromptSubmit' ? answerPrompt(event, options) : undefined;
}
