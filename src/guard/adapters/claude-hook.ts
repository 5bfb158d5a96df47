/**
 * Claude Code's hook protocol, and the dialects of Cursor and Codex. A clean event gets no reply at all: `allow` would
 * skip the user's permission prompt, and any other text would be added to the model's context.
 */
import { GuardError } from '../failure.js';
import { findSecrets, listTypes } from '../values/find.js';
import { type GuardOptions, isRecord } from '../values/options.js';
import { redact } from '../values/redact.js';

type HookEvent = Readonly<Record<string, unknown>>;

export interface HookAnswer {
  /** What stops the event. Absent if it may go on. */
  readonly reply?: object;
  /** For the user, if the event is of a kind that is not checked. */
  readonly notice?: string;
}

interface Handler {
  /** Gives the reason to stop the event, if there is one. */
  readonly check: (event: HookEvent, options: GuardOptions) => string | undefined;
  readonly stop: (reason: string, event: HookEvent) => object;
}

const malformed = (problem: string): GuardError => new GuardError('normalization_error', `the hook's input ${problem}`);

function parseEvent(input: string): HookEvent & { readonly hook_event_name: string } {
  let event: unknown;
  try {
    event = JSON.parse(input);
  } catch {
    // The parser's message quotes the input.
    throw malformed('is not JSON');
  }
  if (!isRecord(event) || typeof event.hook_event_name !== 'string') throw malformed('has no hook_event_name');
  return { ...event, hook_event_name: event.hook_event_name };
}

function checkToolUse({ tool_name, tool_input }: HookEvent, options: GuardOptions): string | undefined {
  if (tool_input === undefined) throw malformed('has no tool_input');
  const types = listTypes(findSecrets(tool_input, options));
  if (!types) return undefined;
  const tool = typeof tool_name === 'string' ? redact(tool_name) : 'this tool';
  return `secretscan: the input to ${tool} holds a secret (${types}). Leave it out, or refer to it by an environment variable.`;
}

function checkPrompt({ prompt }: HookEvent, options: GuardOptions): string | undefined {
  if (typeof prompt !== 'string') throw malformed('has no prompt');
  const types = listTypes(findSecrets(prompt, options));
  return types ? `secretscan: the prompt holds a secret (${types}). Remove it and send the prompt again.` : undefined;
}

function denyToolUse(reason: string): object {
  return {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
  };
}

function blockPrompt(reason: string, event: HookEvent): object {
  // Only Codex sends `turn_id`, and it discards a reply that has a field it does not know.
  if ('turn_id' in event) return { decision: 'block', reason };
  // Without the flag Claude Code's notice repeats the prompt. Hooks in use set it at either level, so both are given.
  return {
    decision: 'block',
    reason,
    suppressOriginalPrompt: true,
    hookSpecificOutput: { hookEventName: 'UserPromptSubmit', suppressOriginalPrompt: true },
  };
}

const denyInCursor = (reason: string): object => ({ permission: 'deny', user_message: reason, agent_message: reason });
const blockInCursor = (reason: string): object => ({ continue: false, user_message: reason });

const HANDLERS = new Map<string, Handler>([
  ['PreToolUse', { check: checkToolUse, stop: denyToolUse }],
  ['UserPromptSubmit', { check: checkPrompt, stop: blockPrompt }],
  ['preToolUse', { check: checkToolUse, stop: denyInCursor }],
  ['beforeSubmitPrompt', { check: checkPrompt, stop: blockInCursor }],
]);

export function answerClaudeHook(input: string, options: GuardOptions): HookAnswer {
  const event = parseEvent(input);
  const handler = HANDLERS.get(event.hook_event_name);
  if (!handler) return { notice: `this event was not checked; only ${[...HANDLERS.keys()].join(', ')} are` };
  const reason = handler.check(event, options);
  return reason === undefined ? {} : { reply: handler.stop(reason, event) };
}
