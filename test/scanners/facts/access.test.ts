import { describe, expect, it } from 'vitest';
import { passwordShapeOf } from '../../../src/scanners/text/shape.js';
import { seeded } from '../../support/random.js';
import { expand } from '../../support/templates.js';
import { candidates, raised } from '../rules/generic/raised.js';

const CHOSEN = ['Harbor', 'Tulip', 'Walrus'].map((word, index) => `${word}${2011 + 7 * index}!`);
const worst = (text, path) =>
  raised(`${text}\n`, path)
    .map(({ severity }) => severity)
    .sort()[0] ?? 'P3';
const factsOf = (text, path) => candidates(`${text}\n`, path).flatMap(({ facts }) => facts.map(({ id }) => id));
const SERVICE = 'services:\n  db:\n    image: postgres:16\n    environment:\n';

describe('a credential that production reads', () => {
  it.each([
    ['app/db.py', 'conn = connect(host="db.acme.io", user="shop", password="VALUE")'],
    ['app/db.py', '# Only for tests. This is a fake example.\nDB_PASSWORD = "VALUE"'],
    ['config/database.yml', 'test:\n  host: localhost\nproduction:\n  host: db.acme.io\n  password: "VALUE"'],
    [
      '.github/workflows/release.yml',
      'jobs:\n  push:\n    steps:\n      - uses: docker/login-action@v3\n        with:\n          password: VALUE',
    ],
    ['.env.local', 'SMTP_PASSWORD=VALUE'],
    ['deploy/app-spec.yaml', 'db_password: VALUE'],
    ['docs-api/config/production.yml', 'db_password: VALUE'],
    ['ops/snapshot/backup.yml', 'db_password: VALUE'],
    ['tests/config/production.yml', 'db_password: VALUE'],
  ])('blocks in %s, chosen or generated: %s', (path, template) => {
    for (const value of [...CHOSEN, seeded(path).password()])
      expect(worst(template.replace('VALUE', value), path)).toBe('P0');
  });
});

describe('what opens nothing', () => {
  it.each([
    ['development-section', 'config/secrets.yml', 'development:\n  secret_key_base: {hex:128}'],
    ['development-section', 'config.py', 'class TestConfig(Config):\n    SECRET_KEY = "{alnum:32}"'],
    ['development-file', 'phpunit.xml.dist', '<env name="APP_KEY" value="{hex:32}"/>'],
    ['seed-data', 'db/seeds.rb', `User.create(email: "ann@example.com", password: "${CHOSEN[0]}")`],
    ['hash-in-fixture', 'database/factories/UserFactory.php', "'password' => '$2y$10${alnum:53}',"],
    ['service-started-here', 'docker-compose.yml', `${SERVICE}      POSTGRES_PASSWORD: postgres`],
    ['same-as-account', 'docker-compose.yml', `${SERVICE}      POSTGRES_USER: walrus\n      POSTGRES_PASSWORD: walrus`],
    ['test-job', '.github/workflows/ci.yml', `jobs:\n test:\n  ${SERVICE}      POSTGRES_PASSWORD: postgres`],
    ['well-known-default', 'config/app.yml', 'admin_password: P@ssw0rd'],
    [
      'enum-member',
      'brands.ts',
      'enum Brand {\n  Dashlane = "{hex:32}",\n  Keeper = "{hex:32}",\n  NordPass = "{hex:32}",\n}',
    ],
    ['path-test', 'src/login.spec.ts', 'const password = "{alnum:20}";'],
    ['path-docs', 'api/openapi.yaml', 'client_secret: {alnum:32}'],
  ])('passes for the fact %s, in %s', (id, path, template) => {
    const text = expand(template);
    expect(factsOf(text, path)).toContain(id);
    expect(worst(text, path)).toBe('P3');
    expect(candidates(text.replaceAll('\n', '\r\n'), path)).toEqual(candidates(text, path));
  });
});

it.each([
  ['nginx.conf', 'fastcgi_pass phpfpm:9001;'],
  ['main.cf', 'ciphers = HIGH:!MD5:!PSK:!DSS:!RC4:!SEED:!IDEA'],
  ['App.csproj', '<UserSecretsId>{hex:32}</UserSecretsId>'],
  ['schemes.plist', '<key>{upperhex:24}</key>'],
  ['task.json', '"valueFrom": "arn:aws:secretsmanager:eu-west-2:{digits:12}:secret:API-{alnum:6}:SENTRY_DSN::"'],
  ['model.xml', '<link key="primaryKey">{hex:8}-{hex:4}-{hex:4}-{hex:4}-{hex:12}</link>'],
  ['words.ts', "const SECRET = 'geheim|segreto|sekret';"],
  ['sign.sh', 'APP_PASSWORD=abcd-efgh-ijkl-mnop'],
  ['Localization/ca.json', '"PasswordConfirmation": "Confirmeu contrasenya nova",'],
])('passes what only looks the part in %s', (path, template) => {
  expect(worst(expand(template), path)).toBe('P3');
});

it('warns of a default that goes with a real host', () => {
  expect(worst('DATABASE_URL=postgres://app:admin123@db.acme.io/shop', 'app.env')).toMatch(/P[012]/);
});

it('tells the same lines apart by a section that opens further up', () => {
  const lines = expand(`${'  pool: 5\n'.repeat(10)}  secret_key_base: {hex:64}`);
  const sections = ['development', 'production', 'development'];
  expect(sections.map((section) => worst(`${section}:\n${lines}`, 'secrets.yml'))).toEqual(['P3', 'P0', 'P3']);
});

it('reads a condition the right way round', () => {
  const under = (condition) => factsOf(expand(`if ${condition}\n  password = "{alnum:20}"\nend`), 'setup.rb');
  expect(under('Rails.env.development?')).toContain('development-section');
  expect(under('!Rails.env.development?')).not.toContain('development-section');
  expect(under('Rails.env.production?')).toContain('production-section');
});

it.each(['test/pay.js', 'docs/pay.md'])(
  "blocks a provider's live key in %s, but not a JWT or a test-mode key",
  (path) => {
    const texts = ['sk_live_{alnum:24}', '{jwt}', 'sk_test_{alnum:24}'].map((template) => expand(template));
    expect(texts.map((text) => worst(text, path))).toEqual(['P0', 'P3', 'P3']);
  },
);

it.each(['Voer PDF-wachtwoord in', '/root/rpmbuild/RPMS/x86_64', 'Wachtwoord wijzigen'])(
  'does not call %s random',
  (value) => {
    expect(passwordShapeOf(value)).not.toBe('random');
  },
);
