import { describe, expect, it } from 'vitest';
import { mergeSpans } from '../../../src/domain/spans.js';
import { surroundingsOf } from '../../../src/scanners/collect/context/index.js';
import { Engine } from '../../../src/scanners/engine/engine.js';
import { resolveOverlaps } from '../../../src/scanners/engine/overlaps.js';
import { ScanMasker } from '../../../src/scanners/mask/scan-masker.js';
import { BUILTIN_RULES } from '../../../src/scanners/rules/index.js';
import { CASES, leakCases } from '../../support/leak-cases.js';
import { LONG_VALUES, SYNTAXES } from '../../support/positions.js';
import { seeded } from '../../support/random.js';
import { sandbox } from '../../support/sandbox.js';

const random = seeded('context');
const [PASSWORD, TOKEN] = [random.password(), random.githubToken()];
const engine = new Engine(BUILTIN_RULES);

function contextsOf(path, content) {
  const bytes = Buffer.from(content);
  const text = bytes.toString('latin1');
  const hits = engine.match(bytes, path);
  return resolveOverlaps(hits).map(({ hit }) => {
    const surroundings = surroundingsOf(text, path, hit, mergeSpans(hits));
    return { value: hit.value, name: surroundings.name, context: new ScanMasker().context(surroundings) };
  });
}

it.each([
  [
    'a.py',
    `# An example, so do not use it\npin = 482913\ndb_password = "${PASSWORD}"\nconnect("db.acme.net", debug=True, mode="production")`,
    'db_password',
    '# <comment: example, do not use>\npin = <number>\ndb_password = "[SECRET]"\nconnect("<remote host>", debug=True, mode="production")',
  ],
  [
    'a.yml',
    `words: apple river stone cloud\npassword: ${PASSWORD} and more\nhost: 127.0.0.1\nuser: \${USER}`,
    'password',
    'words: <4 words>\npassword: [SECRET]\nhost: <loopback host>\nuser: <reference>',
  ],
  [
    '.env',
    `DB_URL=postgres://app:${PASSWORD}@db.acme.net/shop`,
    'DB_URL',
    'DB_URL=postgres://<user>:[SECRET]@<remote host>…',
  ],
  ['.env', `DB_PORT_5432=db\nMYSQL_TOKEN=${TOKEN}`, 'MYSQL_TOKEN', 'DB_PORT_5432=<value>\nMYSQL_TOKEN=[SECRET]'],
  ['a.sh', `deploy --token ${TOKEN} --to staging web`, '--token', 'deploy --token [SECRET] --to staging <value>'],
  [
    'a.yml',
    `run: |\n  pin = 4821\n  GH_TOKEN=${TOKEN} make`,
    'GH_TOKEN',
    'run: |\n  <3 words>\n  GH_TOKEN=[SECRET] <value>',
  ],
  ['a.xml', `<add key="ApiToken" value="${PASSWORD}"/>`, 'ApiToken', '<add key="ApiToken" value="[SECRET]"/>'],
  [
    'a.php',
    `<?php\ndefine('DB_PASSWORD', '${PASSWORD}');\ndefine('NONCE_SALT', 'a b');`,
    'DB_PASSWORD',
    `<?php\ndefine('DB_PASSWORD', '[SECRET]');\ndefine('NONCE_SALT', '<2 words>');`,
  ],
  ['a.py', `größe = 1\nschlüssel = "${TOKEN}"`, 'schlüssel', 'größe = <number>\nschlüssel = "[SECRET]"'],
  ['a.csv', `ann,sunshine\nbob,${TOKEN}`, undefined, '<value>\n<value>[SECRET]'],
  // A password that speaks of a secret is no name for the one after it.
  ['a.js', `use(["mysecret", "${PASSWORD}"]);`, undefined, 'use(["<value>", "[SECRET]"]);'],
  [
    'a.json',
    `{"${random.chars(24)}": "ann", "token": "${TOKEN}"}`,
    'token',
    '{"<value>": "<value>", "token": "[SECRET]"}',
  ],
  // The file is not what its name says.
  ['a.py', `sunshine\n${TOKEN}\nmoonlight`, undefined, '<value>\n[SECRET]\n<value>'],
  ['a.py', `apple river stone\ntoken = "${TOKEN}"`, 'token', '<value> <value> <value>\ntoken = "[SECRET]"'],
])('tells which variable is meant, and no more, in %s (%#)', (path, text, name, context) => {
  for (const saved of [text, `\ufeff${text.replaceAll('\n', '\r\n')}`].slice(0, path === 'a.csv' ? 1 : 2)) {
    expect(contextsOf(path, saved).find(({ value }) => value === PASSWORD || value === TOKEN)).toMatchObject({
      name,
      context,
    });
  }
});

it('builds every context from the names in the file and its own few words', () => {
  const wordsOf = (text) => text.match(/[A-Za-z]+|\d{3,}/g) ?? [];
  const templates = [...Object.values(SYNTAXES).flat(2), ...LONG_VALUES.flat()];
  const known = new Set(
    wordsOf(
      `${templates.join(' ').replace(/\\n/g, ' ')} SECRET value words number comment reference remote host user path email address`,
    ),
  );
  for (const { path, text } of leakCases('few words', CASES)) {
    for (const { context, name = '' } of contextsOf(path, text)) {
      const unknown = wordsOf(`${name} ${context}`).filter((word) => !known.has(word));
      if (unknown.length > 0) expect.fail(`${unknown} shown of ${path}:\n${text}\n${context}`);
    }
  }
});

describe('a scan', () => {
  it('shows only the name where a large file is read in pieces', async () => {
    const box = sandbox();
    box.write({ 'a.py': `text = """\n${'filler\n'.repeat(400_000)}sunshine(moonlight)\napi_token = ${TOKEN}\n"""` });
    expect((await box.scan()).raised).toMatchObject([
      { name: 'api_token', length: 40, context: '<value>\n<value>\napi_token = [SECRET]\n…' },
    ]);
    expect(box.read('runs/report.md')).toMatch(/^### .*: api\\?_token \(/m);
  });

  it('hides a name that is a value elsewhere, unless it only says what a password is', async () => {
    const box = sandbox();
    box.write({
      'a.py': `db_password = "sunshine42"\nadmin_password = "password"`,
      'b.py': `sunshine42 = 1\npassword = "${PASSWORD}"`,
    });
    const { context } = (await box.scan()).findings.find(({ locations }) => locations[0].path === 'b.py');
    expect(context).toBe('**** = <number>\npassword = "[SECRET]"');
  });

  it("hides the value that a repository's rule is named after", async () => {
    const box = sandbox();
    box.write({
      '.secretscan.toml': `[[rules]]\nid = "leaked-blue-harbor"\ntitle = "The old Blue Harbor password"\npattern = "Blue Harbor"`,
      'a.txt': 'Blue Harbor',
    });
    const { raised } = await box.scan();
    expect(raised).toMatchObject([{ ruleId: 'leaked-****', title: 'The old **** password' }]);
    const { stdout } = await box.run(['--backend', 'offline', 'waive', raised[0].id, '--reason', 'Rotated long ago']);
    expect(await box.scan()).toMatchObject({ verdict: 'PASS', raised: [{ status: 'WAIVED' }] });
    expect(stdout + box.written() + box.read('.secretscan-waivers.toml')).not.toMatch(/harbor/i);
  });
});
