import { Command, GraphInterrupt } from '@langchain/langgraph';
import { createAgent, FakeToolCallingModel, ToolMessage, tool } from 'langchain';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { secretMiddleware } from '../../dist/langchain.js';
import { expectNoFragment } from '../support/sandbox.js';
import { AWS_ID, TOKEN } from './vectors.js';

const MARKER = '[REDACTED_GITHUB_CLASSIC_TOKEN]';

/** Runs a real agent whose model calls `name` once with `args`. Both tools return what `reply` makes. */
async function runAgent(options, args, { name = 'send', reply = () => 'sent' } = {}) {
  const received = [];
  const record = (input) => {
    received.push(input);
    return reply();
  };
  const tools = ['send', 'vault'].map((name) =>
    tool(record, { name, description: name, schema: z.object({ body: z.any() }) }),
  );
  const model = new FakeToolCallingModel({ toolCalls: [[{ id: 'call-1', name, args }], []] });
  const middleware = [options].flat().map((each) => secretMiddleware(each));
  const { messages } = await createAgent({ model, tools, middleware }).invoke({ messages: 'Go' });
  return { received, messages, result: messages.find((message) => message.type === 'tool') };
}

it('blocks by default, names only the type and the tool, and lets the agent go on', async () => {
  const { received, result, messages } = await runAgent({}, { body: { lines: [`x${TOKEN}x`] } });
  expect(received).toEqual([]);
  expect(result).toMatchObject({
    status: 'error',
    name: 'send',
    tool_call_id: 'call-1',
    content: 'The call to send was blocked: its arguments hold a secret (github_classic_token).',
  });
  expect(messages.at(-1).type).toBe('ai');
});

it('runs the tool on redacted arguments and leaves the request as it was', async () => {
  const { received, result, messages } = await runAgent({ strategy: 'redact' }, { body: [`use ${TOKEN}`, 7] });
  expect(received).toEqual([{ body: [`use ${MARKER}`, 7] }]);
  expect(result.content).toBe('sent');
  expect(messages[1].tool_calls[0].args).toEqual({ body: [`use ${TOKEN}`, 7] });
});

it.each(['block', 'redact'])('passes a clean call under %s', async (strategy) => {
  expect((await runAgent({ strategy }, { body: 'hello' })).received).toEqual([{ body: 'hello' }]);
});

it('guards only the listed tools, each by its own strategy', async () => {
  const args = { body: TOKEN };
  expect((await runAgent({ tools: ['send'] }, args, { name: 'vault' })).received).toEqual([args]);
  const both = [{ tools: [{ name: 'send' }] }, { tools: ['vault'], strategy: 'redact' }];
  expect((await runAgent(both, args)).received).toEqual([]);
  expect((await runAgent(both, args, { name: 'vault' })).received).toEqual([{ body: MARKER }]);
});

it('takes types and custom detectors', async () => {
  const customDetectors = { pin: (text) => (text === '1234' ? [[0, 4]] : []) };
  const options = { strategy: 'redact', secretTypes: ['github_classic_token'], customDetectors };
  const { received } = await runAgent(options, { body: [TOKEN, AWS_ID, '1234'] });
  expect(received).toEqual([{ body: [MARKER, AWS_ID, '[REDACTED_PIN]'] }]);
});

it('does not repeat a tool name that is a secret', async () => {
  expectNoFragment(JSON.stringify((await runAgent({}, { body: TOKEN }, { name: TOKEN })).result), TOKEN);
});

it('blocks a call, and withholds a result, that it cannot check', async () => {
  const customDetectors = { broken: (text) => (text === TOKEN ? JSON.parse(text) : []) };
  const options = { strategy: 'redact', customDetectors, applyToToolResults: true };
  const call = await runAgent(options, { body: TOKEN });
  expect(call.received).toEqual([]);
  const withheld = await runAgent(options, { body: 'hello' }, { reply: () => TOKEN });
  expect([call.result.status, withheld.result.status]).toEqual(['error', 'error']);
  expectNoFragment(JSON.stringify([call.result, withheld.messages]), TOKEN);
});

it.each([
  ['text', () => `found ${TOKEN}`],
  ['an object', () => ({ found: TOKEN })],
  ['content blocks', () => [{ type: 'text', text: TOKEN }]],
  [
    'a command',
    () => new Command({ update: { messages: [new ToolMessage({ content: TOKEN, tool_call_id: 'call-1' })] } }),
  ],
  [
    'a command with a plain message',
    () => new Command({ update: { messages: [{ role: 'tool', content: TOKEN, tool_call_id: 'call-1' }] } }),
  ],
])('redacts a result that is %s, only on request', async (_, reply) => {
  const { messages, result } = await runAgent({ applyToToolResults: true }, { body: 'read' }, { reply });
  expect(JSON.stringify(result.content)).toContain(MARKER);
  expectNoFragment(JSON.stringify([messages, result.lc_kwargs]), TOKEN);
  expect(JSON.stringify((await runAgent({}, { body: 'read' }, { reply })).result.content)).toContain(TOKEN);
});

it.each([{}, { applyToToolResults: true }, { tools: ['vault'] }, [{ tools: ['vault'] }, {}]].map((it) => [it]))(
  "gives a tool's exception to the model, redacted, under %j",
  async (options) => {
    const reply = () => {
      throw new Error(`cannot use ${TOKEN}`);
    };
    const { result, messages } = await runAgent(options, { body: 'read' }, { reply });
    expect(result).toMatchObject({ status: 'error', content: expect.stringContaining(`cannot use ${MARKER}`) });
    expect(messages.at(-1).type).toBe('ai');
    expectNoFragment(JSON.stringify(messages), TOKEN);
  },
);

it('lets an interrupt through', async () => {
  const reply = () => {
    throw new GraphInterrupt([{ value: 'approve?' }]);
  };
  expect((await runAgent({}, { body: 'read' }, { reply })).result).toBeUndefined();
});

it('lets an abort through', async () => {
  const controller = new AbortController();
  const call = secretMiddleware().wrapToolCall(
    { toolCall: { name: 'send', args: {} }, runtime: { signal: controller.signal } },
    async () => {
      controller.abort();
      controller.signal.throwIfAborted();
    },
  );
  await expect(call).rejects.toMatchObject({ name: 'AbortError' });
});

it.each([{ strategy: 'mask' }, { tools: 'send' }, { secretTypes: ['github'] }, { tool: ['send'] }])(
  'rejects %j when it is made',
  (options) => expect(() => secretMiddleware(options)).toThrow(expect.objectContaining({ code: 'invalid_config' })),
);
