import { expect, it } from 'vitest';
import { DEFAULT_TYPES } from '../../src/guard/detect/secret-types.js';
import { StreamRedactor } from '../../src/guard/stream/stream.js';
import { redact } from '../../src/guard/values/redact.js';
import { CASES, leakCases, leakedAtoms } from '../support/leak-cases.js';
import { ALPHABETS, seeded } from '../support/random.js';
import { sandbox } from '../support/sandbox.js';
import { PASSWORD } from './vectors.js';

const MARKER = '[REDACTED_GENERIC_ASSIGNMENT]';

/** The input pauses after each line, which is when a stream passes the most on. */
function lineByLine(text) {
  const redactor = new StreamRedactor(DEFAULT_TYPES);
  const output = text.split(/(?<=\n)/).map((line) => redactor.push(Buffer.from(line), 'paused'));
  return Buffer.concat([...output, redactor.push(Buffer.alloc(0), 'ended')]).toString();
}

it.each([
  ['a string', redact],
  ['a field', (text) => redact({ content: text }).content],
  ['a stream', lineByLine],
])('removes a value to its real end from %s', (_, remove) => {
  const leaks = leakCases('whole values', CASES).filter(({ text, atoms, ownAtoms }) => {
    // The neighbours are no secrets here, and their syllables can be those of the value by chance.
    const left = atoms.slice(ownAtoms.length).reduce((rest, atom) => rest.replace(atom, ''), remove(text));
    return leakedAtoms(left, ownAtoms).length > 0;
  });
  expect(leaks.map(({ text }) => remove(text))).toEqual([]);
});

it.each([
  'PGPASSWORD=@ psql -h db',
  'DB_PASSWORD=@ DB_USER=app ./run',
  'export API_TOKEN=@ && deploy',
  'password: @ # rotated in May\nuser: app',
  'db:\n  password: @\n  user: app',
  'level=info password=@ user=app',
  'GET /?api_key=@&page=2 HTTP/1.1',
  'deploy --password "@" "build.zip"',
  'docker run -e DB_PASSWORD=@ \\\n  -p 80:80 app',
  '{"password": "@", "user": "app"}',
  'connect(password="@", user="app")',
  '"Server=db;Password=@;Pooling=true"',
])('leaves what follows the value in %j', (template) => {
  expect(redact(template.replace('@', PASSWORD))).toBe(template.replace('@', MARKER));
});

it('leaves the fields after a quote that is never closed', () => {
  const value = { log: `password="${PASSWORD}\nmore`, next: 'hello' };
  expect(redact(value)).toEqual({ log: `password="${MARKER}`, next: 'hello' });
});

it('leaves a table of translations', () => {
  const table = JSON.stringify({ email: 'Почта', password: 'Пароль' }, null, 2);
  expect(redact(table)).toBe(table);
});

it('hides the passwords that a scan raises', async () => {
  const random = seeded('as a scan');
  const values = [6, 8, 10].map((length) => () => random.chars(length, ALPHABETS.digits));
  values.push(
    () => `Harbor${random.int(9000) + 1000}`,
    () => random.chars(7),
    random.password,
  );
  const cases = [
    ['a.py', 'password = "@"'],
    ['a.sh', 'PGPASSWORD=@ psql -h db'],
    ['a.sh', 'mysql -u app -p@ shop'],
    ['a.xml', '<password>@</password>'],
    ['a.yml', 'db:\n  password: @'],
    ['a.log', 'password: \x1b[1m@\x1b[0m'],
    ['a.log', '\x1b[32mpassword\x1b[0m=\x1b[33m@\x1b[0m'],
  ]
    .flatMap(([name, template]) => values.map((make) => ({ name, template, value: make() })))
    .map(({ name, template, value }, index) => ({
      path: `c${index}/${name}`,
      text: `${template.replace('@', value)}\n`,
      value,
    }));
  const box = sandbox();
  box.write(Object.fromEntries(cases.map(({ path, text }) => [path, text])));
  const gating = (await box.scan()).raised.filter(({ severity }) => severity !== 'P3');
  const raised = cases.filter(({ path }) => gating.some(({ locations }) => locations[0].path === path));
  expect(raised.length).toBeGreaterThan(cases.length / 2);
  expect(raised.filter(({ text, value }) => redact(text).includes(value))).toEqual([]);
});
