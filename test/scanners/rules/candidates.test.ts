import { expect, it } from 'vitest';
import { seeded } from '../../support/random.js';
import { expand } from '../../support/templates.js';
import { candidates } from './generic/raised.js';

const valuesIn = (text, path) => candidates(`${text}\n`, path).map(({ value }) => value);
const PASSWORD = seeded('candidates').password();
const PHRASE = 'walnut harbor drifts copper lantern';

it.each([
  ['Makefile', 'DB_PASSWORD ::= VALUE'],
  ['a.php', '$password .= "VALUE";'],
  ['a.py', 'password += "VALUE"'],
  ['a.sh', 'connect "${DB_PASSWORD-VALUE}"'],
  ['a.py', "SECRET_KEY = os.environ.get('DJANGO_SK_1', 'VALUE')"],
  ['a.js', "const secret = process.env.SIGNER ?? 'VALUE';"],
  ['a.rb', 'api_key = ENV.fetch("BILLING") { "VALUE" }'],
  ['a.rs', 'let token = env::var("BILLING").unwrap_or("VALUE".into());'],
  ['a.yml', 'password: ${DB_LOGIN:VALUE}'],
  ['a.yml', `password: "{{ login | default('VALUE') }}"`],
  [
    'a.tf',
    'resource "aws_ssm_parameter" "db" {\n  name  = "/db/password"\n  type  = "SecureString"\n  value = "VALUE"\n}',
  ],
  ['a.sh', 'aws ssm put-parameter --name /db/password --type SecureString --value VALUE'],
  ['a.rb', 'field :api_key, type: :string, default: "VALUE"'],
  ['a.py', 'AUTH_TOKEN: str | None = "VALUE"'],
  ['a.yml', 'secrets: |\n  cloud_token=VALUE'],
  ['a.php', "hash_hmac('sha256', $id, 'VALUE');"],
  ['a.rb', 'secure_compare(SHA256.hexdigest(password), SHA256.hexdigest("VALUE"))'],
  ['a.yml', 'mot_de_passe: VALUE'],
  ['a.php', '$senhaBanco = "VALUE";'],
  ['a.ini', 'dbKennwort = VALUE'],
  ['a.py', 'CLAVE_SECRETA = "VALUE"'],
  ['a.txt', 'Пароль: VALUE'],
  ['.env', 'API_TOKEN_SALT=VALUE'],
  ['a.csv', 'db_password,host\r\nVALUE,db\r'],
  ['a.csv', '"id";"Password"\n"1";"VALUE"'],
])('reads the whole value in %s: %s', (path, template) => {
  expect(valuesIn(template.replace('VALUE', PASSWORD), path)).toEqual([PASSWORD]);
});

it.each([
  ['a.yml', `passphrase: ${PHRASE}`],
  ['a.py', `ENCRYPTION_KEY = "${PHRASE}"`],
  ['.env', `DB_PASSWORD='${PHRASE}'`],
])('reads a passphrase in %s: %s', (path, text) => {
  expect(valuesIn(text, path)).toEqual([PHRASE]);
});

it.each([
  ['a.yml', '- ${PWD}:/workspace\n- $PWD:/app'],
  ['a.yml', 'image: app:${DB_PASSWORD:?needed}'],
  ['a.py', 'WRONG_PASSWORD = "that password does not match"'],
  ['a.py', 'password = config.get("database", "login")'],
])('finds no candidate in %s: %s', (path, text) => {
  expect(valuesIn(text, path)).toEqual([]);
});

it('gives recovery words one value however they are written, and only if their checksum holds', () => {
  const words = expand('{bip39:24}').split(' ');
  const written = [
    `the seed phrase ${words.join(' ')}`,
    `mnemonic = ${JSON.stringify(words)}`,
    `Wallet\r\n${words.join('\r\n')}`,
  ];
  for (const text of written) expect(valuesIn(text, 'a.txt')).toEqual([words.join(' ')]);
  expect(valuesIn(words.toReversed().join(' '), 'a.txt')).toEqual([]);
});

it.each([
  ['id.json', '[{key-pair}]', 'solana-key-pair'],
  ['cold.txt', '{wif}', 'wallet-import-key'],
])('finds a key that is the whole of %s', (path, template, rule) => {
  expect(candidates(expand(template), path)).toMatchObject([{ rule }]);
});

it("finds a Bedrock key whatever its user's name", () => {
  const key = `ABSK${btoa(expand('ci-at-{digits:12}:{base64:59}='))}`;
  expect(candidates(`Client("${key}")`, 'a.py')).toMatchObject([{ rule: 'aws-bedrock-key', value: key }]);
});

it('takes only the first line of a table for its header', () => {
  expect(valuesIn(`id,note\nid,password\n1,${PASSWORD}`, 'a.txt')).toEqual([]);
});
