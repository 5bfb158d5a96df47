/** Redacts what a LangChain tool returns: a message, or a command that adds messages to the agent's state. */
import { ToolMessage } from 'langchain';
import { type GuardOptions, isRecord } from '../values/options.js';
import { redact } from '../values/redact.js';

function redactMessage(message: unknown, options: GuardOptions): unknown {
  if (!ToolMessage.isInstance(message)) {
    const isWrittenOut = isRecord(message) && (message.role ?? message.type) === 'tool';
    return isWrittenOut ? { ...message, content: redact(message.content, options) } : message;
  }
  // Built anew, because a message keeps its constructor's arguments and is serialised from them.
  const { id, name, tool_call_id, status, artifact, metadata, additional_kwargs, response_metadata } = message;
  const content = redact(message.content, options);
  return new ToolMessage({
    id,
    name,
    tool_call_id,
    status,
    artifact,
    metadata,
    additional_kwargs,
    response_metadata,
    content,
  });
}

/** An update is an object or a list of its entries, and its `messages` one message or a list. */
function redactUpdate(update: unknown, options: GuardOptions): unknown {
  const redactEntry = ([channel, value]: [string, unknown]): [string, unknown] => [
    channel,
    channel === 'messages' ? [value].flat().map((message) => redactMessage(message, options)) : value,
  ];
  if (Array.isArray(update)) return update.map(redactEntry);
  return isRecord(update) ? Object.fromEntries(Object.entries(update).map(redactEntry)) : update;
}

export function redactToolResult<Result extends object>(result: Result, options: GuardOptions): Result {
  if (ToolMessage.isInstance(result)) return redactMessage(result, options) as Result;
  const { update, goto, graph, resume } = result as Record<string, unknown>;
  // The class comes from the result, so that LangGraph need not be a dependency of ours.
  const Command = result.constructor as new (fields: object) => Result;
  return new Command({ update: redactUpdate(update, options), goto, graph, resume });
}
