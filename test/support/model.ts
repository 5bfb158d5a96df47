/** A scripted model behind a loopback server, and a stand-in `claude` that asks the same server. */
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { PROJECT, sandbox } from './sandbox.js';

export const SCEPTIC = 'false_positive_discipline';
export const LIVENESS = 'credential_liveness';
const LENS_OF_PERSONA = {
  'breach researcher': LIVENESS,
  'application security coach': SCEPTIC,
  'penetration tester': 'exploitability',
  'platform engineer': 'pipeline_pragmatism',
  'security architect': 'blast_radius_risk',
  'incident coordinator': 'disclosure_process',
  'privacy officer': 'compliance_exposure',
};
export const OPTIONAL_LENSES = Object.values(LENS_OF_PERSONA).slice(2);
const TASKS = ['vote', 'move', 'lenses', 'violatedBy', 'rotated', 'answer'];

/** The default spec with a policy that only a model can read, and the flags that select it. */
export const PROSE_POLICY = {
  '../spec.toml': readFileSync(`${PROJECT}/specs/default.toml`, 'utf8').replace(
    'policy_checklist = [',
    '$&"Demo accounts belong in the sandbox", ',
  ),
};
export const SPEC = ['--spec', '../spec.toml'];

const grounds = { reason: 'Because of the card.', facts: [], quote: '', severity: 'P0', confidence: 'high' };
export const raise = (more = {}) => ({ ...grounds, vote: 'CONFIRMED_SECRET', label: 'generic-secret', ...more });
export const clear = (more = {}) => raise({ vote: 'FALSE_POSITIVE', severity: 'P3', ...more });
/** A challenge with which its maker also takes the other side. */
export const CLEARS = { myVote: 'FALSE_POSITIVE', severity: 'P3' };
export const move = (kind = 'SURFACE', target = 'none', more = {}) => ({ ...grounds, move: kind, target, ...more });

/** By the task's telling field. Each gets the item and the request. */
const DEFAULT_SCRIPT = {
  lenses: () => ({ lenses: OPTIONAL_LENSES.slice(0, 3) }),
  vote: () => raise(),
  move: () => move(),
  violatedBy: () => ({ reason: 'Nothing goes against it.', violatedBy: [] }),
  rotated: () => ({ quote: '', rotated: false }),
  answer: () => ({ answer: 'An answer.', findings: [] }),
};

/** A request as a model would understand it. */
export function readPrompt({ system, user, schema }) {
  const { background, items } = JSON.parse(/^<untrusted-data>\n(.*)\n<\/untrusted-data>/s.exec(user)[1]);
  return {
    system,
    user,
    schema,
    background,
    items,
    task: TASKS.find((field) => field in schema.definitions.answer1.properties),
    lens: LENS_OF_PERSONA[/^You are the (.+?) on a panel/m.exec(system)?.[1]],
    round: Number(/this is round (\d+)/.exec(system)?.[1] ?? 0),
    insist: system.includes('Nobody has challenged'),
  };
}

export function answersTo(prompt, script = {}) {
  const answer = script[prompt.task] ?? DEFAULT_SCRIPT[prompt.task];
  return Object.fromEntries(Object.entries(prompt.items).map(([id, item]) => [id, answer(item, { ...prompt, id })]));
}

export const completion = (content, finish_reason = 'stop') => ({
  choices: [{ finish_reason, message: { role: 'assistant', content } }],
  usage: { prompt_tokens: 100, completion_tokens: 10, cost: 0.001 },
});

export function send(response, body, status = 200, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

/** `script.wire(response, answers, request)` takes over the reply if it returns anything but false. */
export async function modelServer(script = {}) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    if (incoming.method === 'GET') return send(response, { data: script.models?.map((id) => ({ id })) });
    const raw = await text(incoming);
    const body = JSON.parse(raw);
    const [system, user] = body.messages.map(({ content }) => content);
    const prompt = readPrompt({ system, user, schema: body.response_format.json_schema.schema });
    const request = { ...prompt, raw, body, url: incoming.url, headers: incoming.headers, at: Date.now() };
    requests.push(request);
    const answers = answersTo(prompt, script);
    if (!script.wire || (await script.wire(response, answers, request)) === false)
      send(response, completion(JSON.stringify(answers)));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, url: `http://127.0.0.1:${server.address().port}/v1` };
}

/** `act` is the source of a function that gets the sound result envelope, and prints what it likes. */
export function standInClaude(
  box,
  url,
  { loggedIn = true, version = '2.1.169', act = '(result) => console.log(JSON.stringify(result))' } = {},
) {
  const log = `${box.root}/claude.log`;
  box.write({ [log]: '' });
  box.standIn(
    'claude',
    `const fs = require('node:fs');
    const args = process.argv.slice(2);
    const stdin = fs.readFileSync(0, 'utf8');
    const flag = (name) => args[args.indexOf(name) + 1];
    const system = args[0] === '-p' ? fs.readFileSync(flag('--system-prompt-file'), 'utf8') : undefined;
    const run = { args, system, stdin, cwd: process.cwd(), files: fs.readdirSync('.'), env: process.env, pid: process.pid };
    fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(run) + '\\n');
    if (args[0] === '--version') process.exit(console.log('${version} (Claude Code)'));
    if (args[0] === 'auth') process.exit(${loggedIn ? 0 : 1});
    const body = JSON.stringify({
      model: flag('--model'),
      messages: [{ content: system }, { content: stdin }],
      response_format: { json_schema: { schema: JSON.parse(flag('--json-schema')) } },
    });
    require('node:http').request(${JSON.stringify(url)}, { method: 'POST' }, async (response) => {
      const { choices } = await require('node:stream/consumers').json(response);
      const usage = { input_tokens: 70, cache_creation_input_tokens: 20, cache_read_input_tokens: 10, output_tokens: 10 };
      const structured_output = JSON.parse(choices[0].message.content);
      (${act})({ type: 'result', subtype: 'success', is_error: false, result: '', structured_output, usage, total_cost_usd: 0.001 });
    }).end(body);`,
  );
  return () => box.read(log).split('\n').filter(Boolean).map(JSON.parse);
}

/** A repository with these files, and a scripted model on one of the backends. `review` scans with the whole panel. */
export async function modelBox(files, script = {}, backend = 'openai', claudeOptions = {}) {
  const box = sandbox();
  box.write(files);
  const { requests, url } = await modelServer(script);
  const claudeRuns = backend === 'claude' ? standInClaude(box, url, claudeOptions) : undefined;
  const flags = ['--backend', backend, ...(backend === 'claude' ? [] : ['--base-url', url])];
  if (backend === 'openrouter') box.env.OPENROUTER_API_KEY = 'for-the-router';
  const reviewByDefault = async (args = [], options = {}) => {
    const { code, stdout, stderr } = await box.run([...flags, 'scan', '--format', 'json', ...args], options);
    if (code === 4) throw new Error(stderr);
    return { ...JSON.parse(stdout), code, stdout, stderr };
  };
  const review = (args = [], options = {}) => reviewByDefault(['--review', 'full', ...args], options);
  return { ...box, requests, url, flags, review, reviewByDefault, claudeRuns };
}
