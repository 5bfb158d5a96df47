/** `secretscan/langchain`: middleware that stands between a model's tool calls and the tools. */
import { type AgentMiddleware, createMiddleware, MiddlewareError, ToolMessage } from 'langchain';
import { redactToolResult } from './adapters/tool-results.js';
import { toGuardError } from './failure.js';
import { findSecrets, listTypes } from './values/find.js';
import { checkNames, type GuardOptions, invalid, readOptions, readStrings } from './values/options.js';
import { redact } from './values/redact.js';

export interface SecretMiddlewareOptions extends GuardOptions {
  /** `block`, the default, skips the tool. `redact` runs it on arguments with each secret replaced. */
  readonly strategy?: 'block' | 'redact';
  /** The tools to guard, or their names. The default is every tool. */
  readonly tools?: readonly (string | { readonly name: string })[];
  /** Also redact what the guarded tools return, before the model or the agent's state gets it. */
  readonly applyToToolResults?: boolean;
}

function readToolNames(tools: SecretMiddlewareOptions['tools']): string[] | undefined {
  if (tools === undefined) return undefined;
  return readStrings('tools', Array.isArray(tools) ? tools.map((tool) => tool?.name ?? tool) : tools);
}

function refuse(call: { id?: string; name: string }, describe: (tool: string) => string): ToolMessage {
  // The model wrote the name too.
  const name = redact(call.name);
  return new ToolMessage({ tool_call_id: call.id ?? '', name, content: describe(name), status: 'error' });
}

type WrapToolCall = NonNullable<AgentMiddleware['wrapToolCall']>;

/**
 * An agent tells its model of a tool's exception, but takes one that passes through any middleware as fatal. So it is
 * turned into a message here. An interrupt or an abort is no failure of the tool, and must reach the caller.
 */
const runTool: WrapToolCall = async (request, handler) => {
  try {
    return await handler(request);
  } catch (error) {
    const isInterrupt = (error as { is_bubble_up?: boolean } | undefined)?.is_bubble_up === true;
    const isOfOtherMiddleware = MiddlewareError.isInstance(error);
    if (isInterrupt || isOfOtherMiddleware || request.runtime.signal?.aborted) throw error;
    return refuse(request.toolCall, () => `${redact(String(error))}\n Please fix your mistakes.`);
  }
};

export function secretMiddleware(options: SecretMiddlewareOptions = {}): AgentMiddleware {
  checkNames(options, ['strategy', 'tools', 'secretTypes', 'customDetectors', 'applyToToolResults']);
  const { strategy = 'block', tools, applyToToolResults = false, ...detection } = options;
  if (strategy !== 'block' && strategy !== 'redact') throw invalid('strategy must be "block" or "redact"');
  if (typeof applyToToolResults !== 'boolean') throw invalid('applyToToolResults must be true or false');
  readOptions(detection);
  const toolNames = readToolNames(tools);

  return createMiddleware({
    // An agent refuses two middlewares of one name, and different tools may need different strategies.
    name: toolNames ? `SecretMiddleware[${toolNames.join(',')}]` : 'SecretMiddleware',
    wrapToolCall: async (request, handler) => {
      const call = request.toolCall;
      if (toolNames && !toolNames.includes(call.name)) return runTool(request, handler);

      let guarded = request;
      try {
        const types = listTypes(findSecrets(call.args, detection));
        if (types && strategy === 'block') {
          return refuse(call, (tool) => `The call to ${tool} was blocked: its arguments hold a secret (${types}).`);
        }
        if (types) guarded = { ...request, toolCall: { ...call, args: redact(call.args, detection) } };
      } catch (error) {
        const { message } = toGuardError(error);
        return refuse(call, (tool) => `The call to ${tool} was blocked, unchecked for secrets: ${message}.`);
      }

      const result = await runTool(guarded, handler);
      try {
        return applyToToolResults ? redactToolResult(result, detection) : result;
      } catch (error) {
        const { message } = toGuardError(error);
        return refuse(call, (tool) => `${tool} ran, but its result is withheld, unchecked for secrets: ${message}.`);
      }
    },
  });
}
