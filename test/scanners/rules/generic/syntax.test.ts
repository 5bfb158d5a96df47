import { describe, expect, it } from 'vitest';
import { ALPHABETS, seeded } from '../../../support/random.js';
import { IN_CODE } from './in-code.js';
import { IN_SETTINGS, UNDER_VAGUE_NAMES } from './in-settings.js';
import { candidates, raised } from './raised.js';

const NOT_CREDENTIALS = [
  ['app.cs', 'Format("Server={0};Password={1};", host, password)'],
  ['app.yml', 'password: ${DB_PW}'],
  ['app.yml', 'password: {{ .Values.pw }}'],
  ['app.yml', 'password: "{{ .Values.pw }}"'],
  ['app.yml', 'password: <password>'],
  ['app.yml', 'token: ${{ secrets.DEPLOY_TOKEN }}'],
  ['app.yml', 'api_key: YOUR_API_KEY_HERE'],
  ['app.yml', 'password: /run/secrets/db-password'],
  ['app.yml', 'password:\n  type: string'],
  ['app.yml', 'key: node-modules-v2'],
  ['run.sh', 'DB_PASSWORD=$(vault read db)\nPASSWORD=`cat file`\nmysql -p"$DB_PASSWORD"'],
  ['run.bat', 'set PASSWORD=%DB_PASSWORD%'],
  ['sudoers', 'deploy ALL=(ALL) NOPASSWD:/usr/bin/systemctl'],
  ['app.py', 'connect(password=database_password, token=self.token)'],
  ['app.py', 'password = os.environ["DB_PASSWORD"]'],
  ['app.py', 'password = getpass("Password: ")'],
  ['app.js', 'const url = base + "?password=" + password + "&user=" + user;'],
  ['app.js', 'const PASSWORD_FIELD = "password"; const author = "Someone";'],
  ['app.kt', 'val TOKEN = "([a-zA-Z0-9-!#%&*+.^_|~]+)"'],
  ['app.c', '#define ERROR_WRONG_PASSWORD = 0xC000006A'],
  ['locales/en.yml', 'password: "Please enter your password to continue"'],
  ['README.md', 'Keys start with the `sk-` prefix. The password: whatever you chose at sign-up.'],
  ['app.py', 'password = password.encode("latin1")'],
  ['.travis.yml', '- openssl aes-256-cbc -K $encrypted_4be1c07a52d9_key -in deploy.enc'],
  ['index.json', '{"searchKeys":["TLS_AES_128_GCM_SHA256"]}'],
  ['tls.py', "SERVER_AUTH = '1.3.6.1.5.5.7.3.1'"],
  ['ci.sh', 'gpg --recv-keys 9F3C51D07AE2B468'],
  ['(commit message)', 'Add authentication to redis-cli.c using -a switch'],
  ['README.md', 'password: parts[1],'],
  ['app.ts', "const user = { password: hash.toString('ascii') };"],
  ['users.yml', 'update_password: on_create'],
  ['app.py', 'region = "ASIANMARKETSOVERVIEW"'],
];

describe('a random value', () => {
  it.each([
    ...[...IN_CODE, ...IN_SETTINGS].map((row) => [/P0/, ...row]),
    ...UNDER_VAGUE_NAMES.map((row) => [/P0|P1|P2/, ...row]),
  ])('is raised as %s, with an exact span, in %s: %s', (severity, path, template) => {
    for (let seed = 0; seed < 20; seed++) {
      const password = seeded(seed).password();
      const text = `${template.replace(/PW(?![A-Z])/, password)}\n`;
      expect(raised(text, path)).toMatchObject([{ span: password, severity: expect.stringMatching(severity) }]);
      expect(candidates(text.replaceAll('\n', '\r\n'), path)).toEqual(candidates(text, path));
    }
  });

  it('keeps its punctuation when it has a line to itself', () => {
    const random = seeded('punctuation');
    const password = `${random.chars(6)}#${random.chars(4)}]&${random.chars(6)}}`;
    expect(raised(`password: ${password}\n`, 'app.yml').map(({ span }) => span)).toEqual([password]);
  });

  it('is all that a lock file raises', () => {
    const random = seeded('lock');
    const password = random.password();
    const entries = Array.from(
      { length: 200 },
      () => `"js-tokens": { "integrity": "sha512-${random.bytes(64).toString('base64')}" },`,
    );
    const text = `${entries.join('\n')}\n"resolved": "https://ci:${password}@registry.internal/"`;
    expect(raised(text, 'package-lock.json').map(({ span }) => span)).toEqual([password]);
  });

  it('is found at the end of a minified line full of anchors', () => {
    const password = seeded('long').password();
    const text = `${'a.key=b.token,pass(key),'.repeat(5000)}password:"${password}"`;
    expect(raised(text, 'app.js').map(({ span }) => span)).toEqual([password]);
  });
});

describe('what is no credential', () => {
  it.each(NOT_CREDENTIALS)('is not raised in %s: %s', (path, text) => {
    expect(raised(`${text}\n`, path)).toEqual([]);
  });

  it('includes commit ids, UUIDs, ULIDs and public keys', () => {
    const { chars } = seeded('ids');
    const hex = (length) => chars(length, ALPHABETS.hex);
    const text = [
      `commit = "${hex(40)}"`,
      `request_id = "${[8, 4, 4, 4, 12].map(hex).join('-')}"`,
      `event = "01${chars(24, ALPHABETS.upperalnum)}"`,
      `public_key = "${chars(44)}"`,
      `# Public Key: ${hex(64)}`,
      `signing_key = "MCowBQYDK2VwAyEA${chars(43)}="`,
    ];
    expect(raised(text.join('\n'), 'app.py')).toEqual([]);
  });
});
