import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { typeOfRule } from '../../../src/guard/detect/secret-types.js';
import { findSecrets, GuardError, redact } from '../../../src/guard/index.js';
import { BUILTIN_RULES } from '../../../src/scanners/rules/index.js';
import { seeded } from '../../support/random.js';
import { expectNoFragment } from '../../support/sandbox.js';
import { expand } from '../../support/templates.js';
import { AWS_ID, nested, PASSWORD, TOKEN, vectors } from '../vectors.js';

const MARKER = '[REDACTED_GITHUB_CLASSIC_TOKEN]';

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    expect(error).toBeInstanceOf(GuardError);
    return error;
  }
  throw new Error('nothing was thrown');
}

it.each(vectors.find)('finds and redacts $name', ({ value, secret_types, matches, redacted = value }) => {
  const before = structuredClone(value);
  expect(findSecrets(value, { secretTypes: secret_types })).toEqual(
    matches.map(({ type, path, utf16: [start, end], in_key }) => ({ type, path, start, end, inKey: in_key })),
  );
  expect(redact(value, { secretTypes: secret_types })).toEqual(redacted);
  expect(findSecrets(redacted, { secretTypes: secret_types })).toEqual([]);
  expect(value).toEqual(before);
});

describe('findSecrets', () => {
  it('gives the offsets of a token within any text', () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\ud83d', '\ude00x', '"', '\\', '\n'));
    const property = fc.property(text, text, fc.boolean(), (before, after, isProperty) => {
      const value = before + TOKEN + after;
      const found = findSecrets(isProperty ? { é: '😀', text: value } : value);
      expect(found.map(({ start, end }) => value.slice(start, end))).toEqual([TOKEN]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('finds the example of every rule that has a format, alone and inside a structure', () => {
    for (const rule of BUILTIN_RULES.filter(({ kind }) => kind !== 'generic')) {
      const type = typeOfRule(rule);
      const example = expand(rule.examples[0]);
      const options = rule.kind === 'pii' ? { secretTypes: [type] } : {};
      for (const value of [example, { input: example }, ['a', example]]) {
        expect(
          findSecrets(value, options).map((match) => match.type),
          rule.examples[0],
        ).toContain(type);
      }
      if (rule.kind === 'pii') expect(findSecrets(example).map((match) => match.type)).not.toContain(type);
    }
  });

  it('finds a token in base64', () => {
    const encoded = Buffer.from(`token is ${TOKEN}`).toString('base64');
    expect(Buffer.from(redact(encoded), 'base64').toString()).not.toContain(TOKEN.slice(4, 12));
  });

  it('finds a key that a placeholder is wrapped around', () => {
    expect(redact(`sk-ant-api03-${'x'.repeat(60)}${AWS_ID}`)).not.toContain(AWS_ID);
  });

  it('cuts a path at a key that repeats a value found elsewhere', () => {
    const customDetectors = { word: (text) => (text === 'is marmalade' ? [[3, 12]] : []) };
    const found = findSecrets({ a: { 'my marmalade': TOKEN }, b: 'is marmalade' }, { customDetectors });
    expect(found.map(({ path }) => path)).toEqual(['/a', '/b']);
  });

  it('cuts a path at a key that looks like a password, and not at a name with symbols', () => {
    const random = seeded('keys');
    const pathUnder = (key) => findSecrets({ users: { [key]: TOKEN } })[0].path;
    for (const length of [3, 5, 7]) {
      expect(pathUnder(`${random.chars(length)}!${random.chars(length)}#${random.chars(length)}`)).toBe('/users');
    }
    for (const key of ['$schema', '@context', 'items[*].description']) expect(pathUnder(key)).toBe(`/users/${key}`);
  });

  it('reads to the nesting limit and no further', () => {
    expect(findSecrets(nested(128, TOKEN))).toHaveLength(1);
    expect(thrownBy(() => findSecrets(nested(129, TOKEN))).code).toBe('normalization_error');
  });

  it('refuses what it cannot read in full', () => {
    const cycle = {};
    cycle[TOKEN] = cycle;
    for (const value of [cycle, new Map([['a', TOKEN]]), [new Set([TOKEN])], { body: Buffer.from(TOKEN) }]) {
      const error = thrownBy(() => findSecrets(value));
      expect(error.code).toBe('normalization_error');
      expectNoFragment(error.stack, TOKEN);
    }
    let shared = ['a'];
    for (let level = 0; level < 60; level++) shared = [shared, shared];
    expect(thrownBy(() => findSecrets(shared)).code).toBe('payload_too_large');
  });

  it.each([
    [{ secretTypes: ['github'] }, 'unknown secret type "github"'],
    [{ secretTypes: [TOKEN] }, 'unknown secret type (not shown)'],
    [{ secretTypes: 'jwt' }, 'secretTypes must be a list'],
    [{ secret_types: ['jwt'] }, 'unknown option "secret_types"'],
    [{ customDetectors: { a: /a/ } }, 'customDetectors must map names to functions'],
  ])('rejects wrong options (%#)', (options, message) => {
    expect(() => findSecrets('', options)).toThrow(message);
  });
});

describe('custom detectors', () => {
  function* ticket(text) {
    for (const { index, 0: found } of text.matchAll(/T-\d+/g)) yield [index, index + found.length];
  }

  it('run beside the builtin types, or alone', () => {
    const value = { 'T-1': `😀 T-22 ${TOKEN}` };
    expect(redact(value, { customDetectors: { ticket } })).toEqual({
      '[REDACTED_TICKET]': `😀 [REDACTED_TICKET] ${MARKER}`,
    });
    expect(findSecrets(value, { secretTypes: ['ticket'], customDetectors: { ticket } })).toEqual([
      { type: 'ticket', path: '', start: 0, end: 3, inKey: true },
      { type: 'ticket', path: '', start: 3, end: 7 },
    ]);
  });

  it.each([[() => [[0, 999]]], [() => [[2, 1]]], [() => [[0.5, 1]]], [() => 7], [(text) => JSON.parse(text)]])(
    'fail without quoting the text (%#)',
    (broken) => {
      const error = thrownBy(() => findSecrets(PASSWORD, { customDetectors: { broken } }));
      expect(error.message).toContain('the custom detector "broken"');
      expect(error.cause).toBeUndefined();
      expectNoFragment(error.stack, PASSWORD);
    },
  );
});

describe('redact', () => {
  it('replaces the union of spans that overlap', () => {
    const customDetectors = { left: () => [{ start: 2, end: 10 }], inner: () => [[12, 14]], right: () => [[40, 48]] };
    expect(redact(`a bcd${TOKEN}efg h`, { customDetectors })).toBe('a [REDACTED_LEFT] h');
  });

  it('loses no value when two keys redact alike', () => {
    const value = { [TOKEN]: 1, [MARKER]: 2, [seeded(2).githubToken()]: 3 };
    expect(redact(value)).toEqual({ [`${MARKER}_2`]: 1, [MARKER]: 2, [`${MARKER}_3`]: 3 });
  });

  it('returns a deep copy with every other value as it was', () => {
    const value = {
      when: new Date(0),
      count: 1n,
      odd: Number.NaN,
      list: [undefined],
      ...JSON.parse('{"__proto__":{"a":1}}'),
    };
    const copy = redact(value);
    expect(copy).toEqual(value);
    expect(copy.list).not.toBe(value.list);
    expect(copy.a).toBeUndefined();
  });

  it('hides a private key that is kept as an array of lines', () => {
    const pem = seeded(3).ed25519Pem();
    expectNoFragment(JSON.stringify(redact({ source: pem.split('\n') })), pem);
  });
});
