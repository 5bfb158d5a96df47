import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SecretscanError } from '../../../../src/domain/errors.js';
import { parseHookInput } from '../../../../src/scanners/sources/scope/hook-input.js';

const RUNS = { seed: 20_240_607, numRuns: 500 };

const idOf = (length) =>
  fc
    .oneof(fc.constant(0n), fc.bigInt({ min: 16n ** BigInt(length - 1), max: 16n ** BigInt(length) - 1n }))
    .map((id) => id.toString(16).padStart(length, '0'));
/** Git passes on whatever expression was typed, and a commit search can even look like the rest of a line. */
const localRef = fc.oneof(
  fc.constantFrom('refs/heads/main', '(delete)', 'HEAD~1', 'HEAD@{1 day ago}', `:/fix ${'a'.repeat(40)} refs/heads/x`),
  fc.string({ unit: 'binary', minLength: 1 }).filter((text) => !text.includes('\n')),
);
const remoteRef = fc
  .string({ unit: 'binary', minLength: 1 })
  .map((name) => `refs/heads/${name.replace(/[\0- ]/g, '_')}`);
const update = fc.oneof(...[40, 64].map((length) => fc.tuple(localRef, idOf(length), remoteRef, idOf(length))));
const orAbsent = (id) => (Number(`0x${id}`) === 0 ? undefined : id);

it('reads back every ref, in order, whatever the line ends', () => {
  const ending = fc.constantFrom('\n', '\r\n', '\n\n');
  const property = fc.property(fc.array(update), ending, fc.boolean(), (updates, end, endsLastLine) => {
    const input = updates.map((fields) => fields.join(' ')).join(end) + (endsLastLine ? end : '');
    expect(parseHookInput(input)).toEqual(
      updates.map(([, local, ref, remote]) => ({ local: orAbsent(local), remoteRef: ref, remote: orAbsent(remote) })),
    );
  });
  fc.assert(property, RUNS);
});

it('names a line that was cut short, and does not skip it', () => {
  const property = fc.property(fc.array(update), idOf(40), fc.integer({ min: 1, max: 100 }), (before, id, cut) => {
    const damaged = `refs/heads/main ${id} refs/heads/main ${id}`.slice(0, -cut);
    const input = [...before.map((fields) => fields.join(' ')), damaged].join('\n');
    expect(() => parseHookInput(input)).toThrow(`line ${before.length + 1} of the input`);
  });
  fc.assert(property, RUNS);
});

it('gives git nothing but object ids, whatever one character of a line becomes', () => {
  const property = fc.property(update, fc.nat(), fc.constantFrom(...' -^\n\tgA0'), (fields, position, character) => {
    const line = fields.join(' ');
    const at = position % line.length;
    let updates = [];
    try {
      updates = parseHookInput(line.slice(0, at) + character + line.slice(at + 1));
    } catch (error) {
      expect(error).toBeInstanceOf(SecretscanError);
    }
    for (const id of updates.flatMap(({ local, remote }) => [local ?? [], remote ?? []].flat())) {
      expect(id).toMatch(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/);
    }
  });
  fc.assert(property, RUNS);
});
