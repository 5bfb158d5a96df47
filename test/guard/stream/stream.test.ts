import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, it } from 'vitest';
import { DEFAULT_TYPES } from '../../../src/guard/detect/secret-types.js';
import { StreamRedactor } from '../../../src/guard/stream/stream.js';
import { freshRsaPem, seeded } from '../../support/random.js';
import { BINARY, expectNoFragment, sandbox } from '../../support/sandbox.js';
import { AWS_ID, PASSWORD, TOKEN } from '../vectors.js';

const MARKER = '[REDACTED_GITHUB_CLASSIC_TOKEN]';
const PEM = freshRsaPem();

/** By default the input pauses after every chunk, which is when the most is passed on. */
function inChunks(input, size, state = 'paused') {
  const redactor = new StreamRedactor(DEFAULT_TYPES);
  const output = [];
  for (let at = 0; at < input.length; at += size) output.push(redactor.push(input.subarray(at, at + size), state));
  return Buffer.concat([...output, redactor.push(Buffer.alloc(0), 'ended')]);
}

it.each([
  ['tokens', `a\r\né ${TOKEN}\r\n\0x${AWS_ID}`, `a\r\né ${MARKER}\r\n\0x[REDACTED_AWS_ACCESS_KEY_ID]`],
  ['a private key', `before\n${PEM}after\n`, 'before\n[REDACTED_PRIVATE_KEY]\nafter\n'],
  ['a key that is cut short', `${PEM.split('\n', 6).join('\n')}\n`, '[REDACTED_PRIVATE_KEY]\n'],
  ['a password', `db_password = "${PASSWORD}"\nnext\n`, 'db_password = "[REDACTED_GENERIC_ASSIGNMENT]"\nnext\n'],
  ['a header with no key', `${PEM.split('\n', 1)}\nis a header\n`, `${PEM.split('\n', 1)}\nis a header\n`],
  ['nothing', '', ''],
])('redacts %s wherever the chunks end', (_, input, expected) => {
  for (const size of [1, 2, 7, 64, 65, 1000, 10_000]) {
    expect(inChunks(Buffer.from(input), size).toString()).toBe(expected);
  }
});

it.each([TOKEN, PEM])('hides a secret in wrapped base64 wherever the chunks end (%#)', (secret) => {
  const encoded = Buffer.from(`${'some text '.repeat(10)}${secret} and more`).toString('base64');
  const input = Buffer.from(`data: |\n${encoded.replace(/.{1,76}/g, '  $&\n')}end\n`);
  const whole = inChunks(input, input.length);
  expect(whole.toString()).toContain('[REDACTED_');
  for (const size of [1, 50, 79]) expect(inChunks(input, size).toString()).toBe(whole.toString());
});

it.each([
  ['a PuTTY key', (body) => `Private-Lines: 2\n${body.slice(0, 64)}\n${body.slice(64)}\nPrivate-MAC: 00\n`],
  ['a JWK whose type comes last', (body) => JSON.stringify({ d: body, x: 'public', kty: 'EC' }, null, 2)],
])('holds %s back until it ends', (_, write) => {
  const body = seeded('key').chars(88);
  for (const size of [1, 40]) expectNoFragment(inChunks(Buffer.from(write(body)), size).toString(), body);
});

it('redacts keys across the batches of a flowing stream', () => {
  const log = (key) => Array.from({ length: 600 }, (_, n) => `${'a line\n'.repeat(n % 97)}${key}`).join('');
  expect(inChunks(Buffer.from(log(PEM)), 30_011, 'flowing').toString()).toBe(log('[REDACTED_PRIVATE_KEY]\n'));
});

it('redacts tokens all along a line that is too long to hold', () => {
  const line = (secret) => Array.from({ length: 4000 }, (_, n) => `${'.'.repeat(n % 190)}${secret}`).join('');
  for (const size of [4099, 65_536]) expect(inChunks(Buffer.from(line(TOKEN)), size).toString()).toBe(line(MARKER));
});

it('redacts UTF-16 that has its mark, in UTF-16', () => {
  const littleEndian = (secret) => Buffer.from(`\ufeff😀 \ud83d é\r\nkey ${secret}\r\n終`, 'utf16le');
  for (const size of [1, 3, 1000]) {
    expect(inChunks(littleEndian(TOKEN), size)).toEqual(littleEndian(MARKER));
    expect(inChunks(littleEndian(TOKEN).swap16(), size)).toEqual(littleEndian(MARKER).swap16());
  }
});

it('leaves every other byte alone as a command, even after bytes that look like a mark', () => {
  const noise = seeded('noise').bytes(200_001);
  const around = (text) => Buffer.concat([Buffer.from([0xff, 0xfe]), noise, Buffer.from(` ${text} `), noise]);
  const { status, stdout } = spawnSync(process.execPath, [BINARY, 'redact'], { input: around(TOKEN), env: {} });
  expect(status).toBe(0);
  expect(stdout.equals(around(MARKER))).toBe(true);
});

it('passes a finished line on while the input is open, and ends quietly when its reader leaves', async () => {
  const child = spawn(process.execPath, [BINARY, 'redact'], { env: {} });
  child.stdin.on('error', () => {}).write(`one ${TOKEN}\ntwo ${TOKEN.slice(0, 20)}`);
  expect(String(await once(child.stdout, 'data'))).toBe(`one ${MARKER}\n`);
  child.stdout.destroy();
  await once(child.stdout, 'close');
  child.stdin.end(`${TOKEN.slice(20)}\n`);
  expect(await once(child, 'close')).toEqual([0, null]);
});

it('narrows to the named types, and rejects an unknown one', async () => {
  const { run } = sandbox({ git: false });
  const input = `${TOKEN} ${AWS_ID}`;
  expect((await run(['redact', '--secret-types', 'github_classic_token'], { input })).stdout).toBe(
    `${MARKER} ${AWS_ID}`,
  );
  const wrong = await run(['redact', '--secret-types', TOKEN], { input });
  expect(wrong).toMatchObject({ code: 4, stdout: '', stderr: expect.stringContaining('unknown secret type') });
  expectNoFragment(wrong.stderr, TOKEN);
});
