import { afterEach, describe, expect, it, vi } from 'vitest';
import { requestedEndpoint } from '../../src/llm/endpoint.js';
import { modelBox, modelServer, PROSE_POLICY, SPEC, send, standInClaude } from '../support/model.js';
import { seeded } from '../support/random.js';

const LEAK = { 'ci.py': `token = "${seeded('http').githubToken()}"\n` };
const OTHERS = {
  OPENAI_API_KEY: 'for-openai',
  OPENAI_ORG_ID: 'for-openai',
  OPENAI_ADMIN_KEY: 'for-openai',
  OPENAI_CUSTOM_HEADERS: 'Authorization: Bearer for-openai\nX-Team: for-openai',
  OPENAI_LOG: 'debug',
};
const headersOf = ({ requests }) => JSON.stringify(requests.map(({ headers }) => headers));
const authorizations = ({ requests }) => [...new Set(requests.map(({ headers }) => headers.authorization))];

it('asks OpenRouter for its default model, a strict schema and no data collection', async () => {
  const box = await modelBox(LEAK, {}, 'openrouter');
  await box.review([], { env: { ...OTHERS, SECRETSCAN_API_KEY: 'for-my-server' } });
  expect(box.requests[0]).toMatchObject({
    url: '/v1/chat/completions',
    body: {
      model: 'openai/gpt-oss-120b',
      provider: { data_collection: 'deny' },
      response_format: { type: 'json_schema', json_schema: { strict: true } },
    },
  });
  expect(authorizations(box)).toEqual(['Bearer for-the-router']);
  expect(headersOf(box)).not.toContain('for-openai');
});

it("sends a server of one's own only the key that is meant for it", async () => {
  const box = await modelBox(LEAK);
  const env = { ...OTHERS, OPENROUTER_API_KEY: 'for-the-router' };
  expect((await box.review([], { env })).stderr).toBe('');
  expect(headersOf(box)).not.toMatch(/for-|authorization/);
  box.requests.length = 0;
  await box.review(['--no-cache'], { env: { ...env, SECRETSCAN_API_KEY: 'for-my-server\r\n' } });
  expect(authorizations(box)).toEqual(['Bearer for-my-server']);
});

it('follows no redirect', async () => {
  const elsewhere = await modelServer();
  const box = await modelBox(LEAK, { wire: (response) => send(response, '', 307, { location: elsewhere.url }) });
  await expect(box.review()).rejects.toThrow('HTTP 307');
  expect(elsewhere.requests).toEqual([]);
});

it('takes --base-url alone, as it may be pasted, to mean that server and not claude', async () => {
  const box = await modelBox(LEAK);
  const claudeRuns = standInClaude(box, box.url);
  const { stdout } = await box.run(['scan', '--base-url', ` ${box.url}/chat/completions/`]);
  expect(stdout).toContain('Reviewed by openai');
  expect([box.requests[0].url, claudeRuns()]).toEqual(['/v1/chat/completions', []]);
});

it('exits 4 on a 401 without repeating it, and stops the other calls', async () => {
  const wire = (response, _, { lens }) =>
    lens === 'exploitability' ? send(response, { error: { message: 'Bad key for-the…' } }, 401) : undefined;
  const box = await modelBox(LEAK, { wire }, 'openrouter');
  const { code, stderr } = await box.run([...box.flags, 'scan', '--lenses', 'exploitability', '--fail-on', 'never']);
  expect([code, stderr]).toEqual([4, expect.stringMatching(/refused the key \(HTTP 401\); set OPENROUTER_API_KEY\n$/)]);
  expect(box.requests.length).toBeLessThanOrEqual(3);
});

it('still writes the report if the key stops working part-way', async () => {
  const box = await modelBox(LEAK, { wire: (response, _, { task }) => task !== 'lenses' && send(response, {}, 401) });
  expect(await box.review()).toMatchObject({ verdict: 'BLOCK', complete: false });
});

it.each([400, 402, 403, 404])('exits 4 if a server answers nothing but %i', async (status) => {
  const box = await modelBox(LEAK, { wire: (response) => send(response, {}, status) });
  await expect(box.reviewByDefault()).rejects.toThrow(`the backend cannot start: HTTP ${status}`);
  expect(box.requests.length).toBeLessThanOrEqual(4);
});

it('asks again without a temperature if that is refused, at no cost in retries', async () => {
  const wire = (response, _, { body }) => 'temperature' in body && send(response, { error: { message: 'No.' } }, 400);
  const box = await modelBox(LEAK, { wire });
  expect((await box.review(['--retries', '0'])).complete).toBe(true);
  expect(box.requests.filter(({ body }) => 'temperature' in body)).toHaveLength(1);
});

describe('a server that wants its model named', () => {
  const serving = (...models) =>
    modelBox(LEAK, {
      models,
      wire: (response, _, { body }) => !models.includes(body.model) && send(response, {}, 404),
    });

  it('gets the name of its only model', async () => {
    expect(await (await serving('small:3b')).reviewByDefault()).toMatchObject({
      complete: true,
      reviewer: { model: 'small:3b' },
    });
  });

  it('has its models listed if there is a choice', async () => {
    await expect((await serving('small', 'big')).review()).rejects.toThrow('such as small, big; name one with --model');
  });
});

it('sends only schemas that strict servers take', async () => {
  const box = await modelBox({ ...LEAK, ...PROSE_POLICY, '../notes.txt': 'Nothing new.' });
  await box.scan();
  await box.run([...box.flags, 'ask', 'Why?', ...SPEC, '--review=full', '--notes=../notes.txt', '--prior=runs']);
  expect(new Set(box.requests.map(({ task }) => task)).size).toBe(6);
  for (const { schema } of box.requests) {
    const { properties, required, additionalProperties } = schema.definitions.answer1;
    expect(JSON.stringify(schema)).not.toMatch(/maxLength|maxItems|minLength|"default"/);
    expect([required, additionalProperties]).toEqual([Object.keys(properties), false]);
  }
});

it('reports a missing key even when there is nothing to review', async () => {
  const box = await modelBox({}, {}, 'openrouter');
  await expect(box.review([], { env: { OPENROUTER_API_KEY: '' } })).rejects.toThrow(
    'needs a key in OPENROUTER_API_KEY',
  );
});

// This only reads options: it opens no connection.
describe('the endpoint', () => {
  afterEach(() => vi.unstubAllEnvs());
  const resolve = (options, env = {}) => {
    const all = { OPENAI_API_KEY: 'o', OPENROUTER_API_KEY: 'r', OPENAI_BASE_URL: '', SECRETSCAN_API_KEY: '', ...env };
    for (const [name, value] of Object.entries(all)) vi.stubEnv(name, value);
    return requestedEndpoint(options);
  };

  it.each([
    [{ backend: 'openrouter' }, {}, 'r'],
    [{ baseUrl: 'https://api.openai.com/v1' }, {}, 'o'],
    [{ baseUrl: 'http://api.openai.com/v1' }, {}, undefined],
    [{ baseUrl: 'https://api.openai.com.example/v1' }, {}, undefined],
    [{ baseUrl: 'https://llm.example/v1' }, { OPENAI_BASE_URL: 'https://llm.example/' }, 'o'],
    [{ baseUrl: 'https://api.openai.com/v1' }, { OPENAI_BASE_URL: 'https://llm.example/' }, undefined],
  ])('for %j with %j has the key %s', (options, env, key) => expect(resolve(options, env).key).toBe(key));

  it.each([
    [{ backend: 'openrouter', baseUrl: 'https://openrouter.ai.example/v1' }, 'goes only to openrouter.ai'],
    [{ backend: 'openai' }, 'needs --base-url'],
    [{ baseUrl: 'localhost:8080' }, 'an http or https address'],
    [{ baseUrl: 'http://me@localhost/' }, 'no password or query'],
    [{ backend: 'claude', baseUrl: 'http://localhost/' }, 'does not apply'],
  ])('is refused for %j', (options, message) => expect(() => resolve(options)).toThrow(message));
});
