import { expect, it } from 'vitest';
import { typeOfRule } from '../../src/guard/detect/secret-types.js';
import { BUILTIN_SECRET_TYPES, findSecrets, redact } from '../../src/guard/index.js';
import { BUILTIN_RULES } from '../../src/scanners/rules/index.js';
import { ALPHABETS, seeded } from '../support/random.js';
import { expand } from '../support/templates.js';

const NAMED_TYPES = [
  'github_classic_token',
  'github_fine_grained_pat',
  'langsmith_key',
  'anthropic_key',
  'openai_project_key',
  'openai_legacy_key',
  'aws_access_key_id',
  'jwt',
];
const PROVIDERS = BUILTIN_RULES.filter(({ kind }) => kind === 'provider');

it('has distinct types that suit a marker, among them those that users name', () => {
  expect(BUILTIN_SECRET_TYPES).toEqual(expect.arrayContaining(NAMED_TYPES));
  expect(new Set(BUILTIN_SECRET_TYPES).size).toBe(BUILTIN_SECRET_TYPES.length);
  expect(BUILTIN_SECRET_TYPES.filter((type) => !/^[a-z0-9_]+$/.test(type))).toEqual([]);
});

it('finds each token with a distinctive prefix when letters and digits touch it', () => {
  const missed = PROVIDERS.filter((rule) => rule.distinctive || NAMED_TYPES.includes(typeOfRule(rule))).flatMap(
    (rule) => {
      const example = expand(rule.examples[0]);
      const { type, start, end } = findSecrets(example).find((match) => match.type === typeOfRule(rule));
      const [before, token, after] = [example.slice(0, start), example.slice(start, end), example.slice(end)];
      return [`abc9${token}`, `${token}Z7x`, `Key${token}0a`]
        .filter((glued) => !findSecrets(before + glued + after).some((match) => match.type === type))
        .map((glued) => glued.replace(token, `<${type}>`));
    },
  );
  expect(missed).toEqual([]);
});

it.each(['AIza{urlsafe:35}', 'gsk_{alnum:52}', 'xai-{alnum:80}', 'r8_{alnum:37}', 'sbp_{hex:40}'])(
  'finds the shorter prefix of %s once, glued or not, but not deep in encoded data',
  (template) => {
    const token = expand(template);
    for (const [before, after] of [
      ['', ''],
      ['abc9', ''],
      ['', 'Z7x'],
      ['my_key1', 'end'],
    ]) {
      const spans = findSecrets(before + token + after).map(({ start, end }) => [start, end]);
      expect(spans).toEqual([[before.length, before.length + token.length]]);
    }
    expect(findSecrets(expand('{alnum:80}') + token + expand('{alnum:70}'))).toEqual([]);
  },
);

it('takes a short prefix deep in URL-safe base64 for chance, unless a checksum says otherwise', () => {
  const [data, key, token] = [expand('{urlsafe:400}a'), expand('sk-{alnum:48}'), seeded('in data').githubToken()];
  expect(findSecrets(data + key + data)).toEqual([]);
  expect(findSecrets(data + token + data)).toHaveLength(1);
  expect(findSecrets(`${data} ${key} ${data}`)).toHaveLength(1);
  expect(findSecrets('padding_'.repeat(50) + key + 'x'.repeat(400))).toHaveLength(1);
});

it('passes code that only moves a password about', () => {
  const code = [
    'password = c->argv[j+2];',
    '  Password: b64Pwd,',
    'val privateKey = decodePkcs8(bytes)',
    'auth_pass = sdsnew(argv[1]);',
  ];
  expect(code.filter((line) => findSecrets(line).length > 0)).toEqual([]);
  const password = seeded('unquoted').password();
  for (const line of [`password = ${password};`, `db_password: ${password},`])
    expect(redact(line)).not.toContain(password);
});

it('finds nothing in what it has redacted', () => {
  const examples = BUILTIN_RULES.flatMap(({ examples }) => examples.map((example) => redact(expand(example))));
  expect(examples.filter((text) => findSecrets(text).length > 0)).toEqual([]);
});

it('passes prose about every prefix', () => {
  const sentences = PROVIDERS.flatMap(({ anchors }) =>
    anchors.map((prefix) => `Their keys start with ${prefix} (as in \`${prefix}...\`), so search for "${prefix}".`),
  );
  expect(sentences.filter((sentence) => findSecrets(sentence).length > 0)).toEqual([]);
});

it('passes ids, digests and encoded data, wherever they stand in a tool call', () => {
  const random = seeded('look-alikes');
  const hex = (length) => random.chars(length, ALPHABETS.hex);
  const uuid = () => [8, 4, 4, 4, 12].map(hex).join('-');
  const makers = [
    () => hex(40),
    () => hex(32),
    () => `sha256:${hex(64)}`,
    uuid,
    () => uuid().toUpperCase(),
    () => `01${random.chars(24, '0123456789ABCDEFGHJKMNPQRSTVWXYZ')}`,
    () => `sha512-${random.bytes(64).toString('base64')}`,
    () =>
      `${['call', 'toolu', 'msg', 'req', 'run', 'task', 'disk'][random.int(7)]}${'_-'[random.int(2)]}${random.chars(24)}`,
    () => `${['mexico-', 'half_', 'future_', 'disk_'][random.int(4)]}${hex(8 * (4 + random.int(5)))}`,
    () => random.bytes(600).toString('base64').replace(/.{64}/g, '$&\n'),
    () => random.bytes(48).toString('base64url'),
    () => `data:image/png;base64,${random.bytes(1500).toString('base64')}`,
  ];
  const found = Array.from({ length: 300 }, () => makers.map((make) => make()))
    .flat()
    .flatMap((id) => findSecrets({ id, commit: id, url: `https://example.com/runs/${id}`, text: `See ${id}.` }));
  expect(found).toEqual([]);
});
