import { expect, it } from 'vitest';
import { modelBox } from '../../support/model.js';
import { cardNumber, germanIban, inFours, ssn } from '../../support/personal.js';
import { seeded } from '../../support/random.js';
import { expectNoFragment, sandbox } from '../../support/sandbox.js';
import { raisedHits } from './raised.js';

const random = seeded('pii');
const [A, B] = [ssn(random), ssn(random)];
const numbersIn = (text) => raisedHits(text).flatMap(({ rule, value }) => (rule.kind === 'pii' ? [value] : []));
const personalPolicy = ({ policies }) => policies.find(({ policy }) => policy === 'No customer personal data');

it.each([
  ['Visa', '4', 16],
  ['Mastercard', '53', 16],
  ['Mastercard 2-series', '25', 16],
  ['American Express', '37', 15],
  ['Discover', '6011', 16],
  ['JCB', '357', 16],
  ['Diners Club', '36', 14],
  ['UnionPay', '62', 19],
])('finds a %s card, but not with a wrong check digit', (_, start, length) => {
  const card = cardNumber(random, start, length);
  expect(numbersIn(`card=${card}`)).toEqual([card]);
  expect(numbersIn(`card=${card.slice(0, -1)}${(Number(card.at(-1)) + 1) % 10}`)).toEqual([]);
});

it('passes over a number that no network issues, and part of a longer one', () => {
  const card = cardNumber(random);
  for (const number of [cardNumber(random, '58'), `0.${card}`, `${card}.5`, `a${card}`])
    expect(numbersIn(`card=${number}`)).toEqual([]);
});

it.each([
  ['CSV', `id,ssn,note\n1,${A},x\n2,,x\n3,${B},x`],
  ['CSV with a mark, quotes and CRLF', `\ufeff"name","SSN"\r\n"Doe, ""J""","${A}"\r\n"O'Neil","${B}"\r\n`],
  ['CSV with semicolons', `name;Social Security Number\nDoe, J;${A}\nRoe;${B}\n`],
  ['one column', `ssn\n${A}\n${B}\n`],
  ['TSV', `customer_ssn\tname\n${A}\tDoe\n${B}\tRoe\n`],
  ['Markdown', `| Name | SSN |\n|---|---|\n| Doe | ${A} |\n| Roe | ${B} |\n`],
  ['INSERT', `INSERT INTO \`t\` (\`at\`, \`ssn\`, n) VALUES\n (now(), '${A}', 'a)'),\n (f(1, 2), '${B}', 'O\\'Neil');`],
  ['COPY', `COPY public.t (id, ssn) FROM stdin;\n1\t${A}\n2\t${B}\n\\.\n`],
])('reads a column of %s', (_, text) => {
  expect(numbersIn(text)).toEqual([A, B]);
});

it('reads no other column, and no later table', () => {
  expect(numbersIn(`part,ssn\n${A},\n${B},none\n`)).toEqual([]);
  expect(numbersIn(`INSERT INTO a (ssn) VALUES (NULL);\nINSERT INTO b (part) VALUES ('${A}');`)).toEqual([]);
});

it.each([
  ['payment-card', 'card_number', cardNumber(random)],
  ['payment-card', 'creditCard', inFours(cardNumber(random))],
  ['iban', 'iban', germanIban(random)],
  ['us-ssn', 'ssn', A],
])('violates the personal-data policy with one %s in %s, and shows it nowhere', async (ruleId, field, number) => {
  const box = sandbox();
  box.commit({ 'data/customers.json': JSON.stringify({ name: 'Doe', [field]: number }) });
  const report = await box.scan();
  expect(report).toMatchObject({ verdict: 'WARN' });
  expect(report.raised).toMatchObject([{ ruleId, label: 'pii', status: 'CONFIRMED', severity: 'P1' }]);
  expect(personalPolicy(report)).toMatchObject({ status: 'VIOLATED', findings: [report.raised[0].id] });
  const { stdout, stderr } = await box.run(['--backend', 'offline', '--verbose', 'scan']);
  const shown = JSON.stringify(report) + stdout + stderr + box.written();
  expect(shown).not.toContain(number);
  expectNoFragment(shown.replaceAll(' ', ''), number);
});

it("keeps the rest of a person's record out of reports and prompts", async () => {
  const record = { name: 'Wilhelmina', email: 'mina@example.org', born: '1971-03-09' };
  const fields = Object.entries({ ...record, ssn: A }).map(([field, value]) => `${field} = "${value}"`);
  const box = await modelBox({
    'customer.py': `${fields.slice(0, 2).join('; ')}\n${fields.slice(2).join('\n')}\nenrol(ssn)\n`,
  });
  const { findings, stdout } = await box.review();
  expect(findings).toMatchObject([{ kind: 'pii', context: '[SECRET]' }]);
  const prompts = box.requests.map(({ raw }) => raw).join();
  expect(prompts).toContain('customer.py');
  for (const text of [...Object.values(record), A, 'enrol'])
    expect(stdout + prompts + box.written()).not.toContain(text);
});

it.each([
  ['ssn', A],
  ['card_number', inFours(cardNumber(random))],
  ['iban', inFours(germanIban(random))],
])("hides the %s in a neighbouring finding's context", async (field, number) => {
  const box = sandbox();
  box.commit({ 'a.py': `${field} = "${number}"\ntoken = "${random.githubToken()}"\n# was ${number}\n` });
  const { context } = (await box.scan()).findings.find(({ kind }) => kind === 'provider');
  expect(context).toBe(`${field} = "****"\ntoken = "[SECRET]"\n# <comment>`);
});

it('meets the policy with only published test numbers', async () => {
  const box = sandbox();
  box.commit({ 'seed.csv': 'card,iban,ssn\n4111111111111111,DE89370400440532013000,078-05-1120\n' });
  const report = await box.scan();
  expect(report.findings.map(({ status }) => status)).toEqual(['REJECTED', 'REJECTED', 'REJECTED']);
  expect(personalPolicy(report).status).toBe('MET');
  expect(report.verdict).toBe('PASS');
});
