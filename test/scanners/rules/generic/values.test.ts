import { describe, expect, it } from 'vitest';
import { ALPHABETS, seeded } from '../../../support/random.js';
import { raised } from './raised.js';

const random = seeded('values');
const hexPairs = (count) => random.bytes(count).toString('hex').match(/../g);
const outcome = (text, path) => raised(`${text}\n`, path).map(({ span, severity }) => [span, severity]);

describe('a generated value blocks', () => {
  it.each([
    ['as escaped bytes', `\\x${hexPairs(24).join('\\x')}`],
    ['as spaced hex', hexPairs(16).join(' ')],
    ['when it starts with punctuation', `)${random.chars(20)}`],
  ])('%s', (_title, value) => {
    expect(outcome(`SECRET_KEY = "${value}"`, 'app.py')).toEqual([[value, 'P0']]);
  });

  it('as a Java array of bytes', () => {
    const bytes = hexPairs(16)
      .map((pair) => `(byte) 0x${pair}`)
      .join(', ');
    expect(outcome(`byte[] secretKey = { ${bytes} };`, 'App.java')).toEqual([[bytes, 'P0']]);
  });

  it('in a URL, even with a slash that should have been escaped', () => {
    const value = `a${random.chars(11)}/${random.chars(12)}`;
    expect(outcome(`postgres://app:${value}@db.acme.io/shop`, '.env')).toEqual([[value, 'P0']]);
  });

  it('in every inserted row, unless it is a digest', () => {
    const [plain, digest] = [random.password(), random.chars(32, ALPHABETS.hex)];
    const text = `INSERT INTO users (name, password, added) VALUES\n('o''neil', '${plain}', now()),\n('ci', '${digest}', NULL);`;
    expect(outcome(text, 'users.sql')).toEqual([
      [plain, 'P0'],
      [digest, 'P2'],
    ]);
  });
});

describe('a value that a person typed', () => {
  it.each(['P4ssw0rd', 'Adm1n$ecr3t9', 'zxcvbnm1234567asdfghjkl', 'a1b2'.repeat(5)])('is not random: %s', (value) => {
    const facts = raised(`password: ${value}\n`, 'app.yml').flatMap((finding) => finding.facts.map(({ id }) => id));
    expect(facts).not.toContain('random-body');
  });

  it.each([
    ['app.py', 'SECRET_KEY = "VALUE"'],
    ['app.py', 'password = os.getenv("DB_PASSWORD", "VALUE")'],
    ['app.env', 'DATABASE_URL=postgres://app:VALUE@db.acme.io/shop'],
  ])('blocks outside fixtures, in %s: %s', (path, template) => {
    for (const value of [`Harbor${2000 + random.int(25)}!`, 'maple-river-silent-rocket']) {
      expect(outcome(template.replace('VALUE', value), path)).toEqual([[value, 'P0']]);
    }
  });
});
