import fc from 'fast-check';
import { expect, it } from 'vitest';
import { answerLine } from '../../../src/guard/adapters/protocol.js';
import { findSecrets, redact } from '../../../src/guard/index.js';
import { readLines } from '../../../src/guard/stream/lines.js';
import { expectNoFragment, sandbox } from '../../support/sandbox.js';
import { TOKEN, vectors } from '../vectors.js';

const ask = (request) => JSON.parse(answerLine(JSON.stringify(request)));

async function serve(input) {
  const { code, stdout, stderr } = await sandbox({ git: false }).run(['guard', '--stdio'], { input });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

it('answers each request in order, in code points', async () => {
  const requests = vectors.find.map(({ value, secret_types }, id) =>
    JSON.stringify({ id, op: 'find', value, secret_types }),
  );
  expect(await serve(`\ufeff${requests.join('\r\n\n')}`)).toEqual(
    vectors.find.map(({ matches }, id) => ({
      id,
      result: matches.map(({ type, path, code_points: [start, end], in_key }) => ({ type, path, start, end, in_key })),
    })),
  );
});

it("merges a client's own matches", () => {
  const text = `😀ab${TOKEN}`;
  const request = (end) => ({
    op: 'redact',
    value: [text],
    custom_matches: [{ text, spans: [{ type: 'own', start: 2, end }] }],
  });
  expect(ask(request(9)).result).toEqual(['😀a[REDACTED_OWN]']);
  expect(ask(request(44)).error.code).toBe('invalid_config');
  expect(ask(request(1e15)).error.code).toBe('invalid_config');
});

it('stops an evaluation at its timeout, and goes on serving', () => {
  const value = `${TOKEN}\n`.repeat(400_000);
  const { result } = ask({
    op: 'evaluate',
    value,
    config: { timeout_ms: 1, max_bytes: value.length, on_error: 'deny' },
  });
  expect(result).toMatchObject({ matched: true, metadata: { failure_mode: 'worker_timeout' } });
  expect(ask({ op: 'find', value: TOKEN }).result).toHaveLength(1);
});

it('gives every line one reply that holds no secret, whatever the line is', async () => {
  const secret = fc.constantFrom(TOKEN, `x${TOKEN}`, { [TOKEN]: [TOKEN] }, [TOKEN]);
  const anything = fc.oneof(fc.jsonValue({ maxDepth: 3 }), secret);
  const configKey = fc.constantFrom(
    'timeout_ms',
    'max_bytes',
    'on_error',
    'enabled_plugins',
    'exclude_lines_regex',
    TOKEN,
  );
  const id = fc.oneof(fc.nat(), fc.constant([TOKEN]));
  const op = fc.constantFrom('find', 'redact', 'evaluate', 'describe', 'constructor', TOKEN);
  const extra = fc.oneof(
    fc.constant({}),
    fc.record({ config: fc.dictionary(configKey, anything, { maxKeys: 2 }) }),
    fc.dictionary(fc.constantFrom('secret_types', 'custom_matches', 'config', TOKEN), anything, { maxKeys: 1 }),
  );
  const request = fc
    .tuple(fc.record({ id, op, value: anything }), extra)
    .map(([a, b]) => JSON.stringify({ ...a, ...b }));
  const cut = fc.tuple(request, fc.integer({ min: 1, max: 120 })).map(([text, length]) => text.slice(0, length));
  const noise = fc.string({ unit: 'binary' }).map((text) => `?${text.replaceAll('\n', '')}`);
  const lines = fc.sample(fc.oneof({ arbitrary: request, weight: 4 }, cut, noise), { seed: 7, numRuns: 1500 });

  const replies = await serve(lines.join('\n'));
  expect(replies).toHaveLength(lines.length);
  expectNoFragment(JSON.stringify(replies), TOKEN);
  for (const reply of replies) expect(['id,result', 'id,error']).toContain(Object.keys(reply).join());
  const outcomes = new Set(replies.map(({ error }) => error?.code ?? 'result'));
  expect(outcomes).toEqual(new Set(['result', 'invalid_config', 'normalization_error']));
});

it('answers as the library does, whatever the value is', async () => {
  const noise = fc.string({ unit: 'binary', maxLength: 8 });
  const text = fc.oneof(
    noise,
    fc.tuple(noise, noise).map((sides) => sides.join(TOKEN)),
  );
  const { value } = fc.letrec((self) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.integer(),
      fc.array(self('value'), { maxLength: 3 }),
      fc.dictionary(text, self('value'), { maxKeys: 3, noNullPrototype: true }),
    ),
  }));
  const values = fc.sample(value, { seed: 11, numRuns: 400 });
  const requests = values.flatMap((value, id) => ['find', 'redact'].map((op) => JSON.stringify({ id, op, value })));
  const replies = await serve(requests.join('\n'));
  const brief = (matches) => matches.map(({ type, path, start, end }) => [type, path, end - start]);
  for (const [id, value] of values.entries()) {
    const [found, redacted] = replies.slice(2 * id);
    expect([found.id, brief(found.result), redacted]).toEqual([
      id,
      brief(findSecrets(value)),
      { id, result: redact(value) },
    ]);
    if (typeof value !== 'string') continue;
    for (const { start, end } of found.result) expect([...value].slice(start, end).join('')).toBe(TOKEN);
  }
  expect(values.filter((value) => findSecrets(value).length > 0).length).toBeGreaterThan(100);
});

it('splits lines alike wherever the chunks end, and drops only those that are too long', async () => {
  const line = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 12 });
  const property = fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 30 }), async (lines, size) => {
    const input = Buffer.from(lines.join('\n'));
    const chunks = Array.from({ length: Math.ceil(input.length / size) }, (_, n) =>
      input.subarray(n * size, (n + 1) * size),
    );
    const read = [];
    for await (const text of readLines(chunks, 20)) read.push(text);
    expect(read).toEqual(lines.map((text) => (Buffer.byteLength(text) > 20 ? undefined : text)));
  });
  await fc.assert(property, { seed: 7 });
  expect(JSON.parse(answerLine(undefined)).error.code).toBe('payload_too_large');
});

it('says what guard needs when it is given nothing', async () => {
  expect(await sandbox({ git: false }).run(['guard'])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('--stdio'),
  });
});
