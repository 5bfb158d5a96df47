import { createPrivateKey } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import initSqlJs from 'sql.js';
import { expect, it } from 'vitest';
import { pdf, raisedAt, tar, tgz, zip } from '../../../support/containers.js';
import { seeded } from '../../../support/random.js';
import { expectNoFragment, sandbox } from '../../../support/sandbox.js';

const random = seeded('containers');
const token = random.githubToken;
const env = (value = token()) => `A=1\nTOKEN=${value}\n`;
const nested = (depth, content) => (depth === 0 ? content : zip({ n: nested(depth - 1, content) }));
const runs = (tag, value) => [value.slice(0, 9), value.slice(9)].map((part) => `<${tag}>${part}</${tag}>`).join('');
const latin1 = (text) => Buffer.from(text, 'latin1');

it('knows each kind by its content, and names the member and its line', async () => {
  const box = sandbox({ git: false });
  const database = new (await initSqlJs()).Database();
  database.run(
    `CREATE TABLE users (name, password); INSERT INTO users VALUES ('a', ''), ('b', '${random.password()}')`,
  );
  const key = createPrivateKey(random.ed25519Pem()).export({ format: 'der', type: 'pkcs8' });
  const named = token();
  box.write({
    archive: tgz({ './lib/app.jar': zip({ 'conf/app.properties': env() }), [`${'long/'.repeat(60)}x`]: env() }),
    'app.log.gz': gzipSync(env()),
    deepest: nested(8, env()),
    escapes: zip({ [`../../${named}`]: env(named) }),
    executable: latin1(`\x7fELF\0\0\0\0\0\0password = "${random.password()}"\0glued${token()}together\0`),
    assembly: Buffer.concat([latin1(`MZ${'\0'.repeat(58)}@\0\0\0PE\0\0`), Buffer.from(token(), 'utf16le')]),
    picture: latin1(`\x89PNG\r\n\x1a\n${'\0\x01'.repeat(50)} ${token()} `),
    letter: zip({ 'word/document.xml': `<w:body><w:p/><w:p>${runs('w:t', token())}</w:p></w:body>` }),
    slides: zip({ 'ppt/presentation.xml': '<p/>', 'ppt/slides/slide2.xml': `<a:p>${runs('a:t', token())}</a:p>` }),
    workbook: zip({
      'xl/workbook.xml': '<workbook><sheet name="Logins" r:id="r1"/></workbook>',
      'xl/_rels/workbook.xml.rels': '<Relationship Id="r1" Target="worksheets/sheet1.xml"/>',
      'xl/sharedStrings.xml': `<sst><si><t>Password</t></si><si>${runs('t', random.password())}</si></sst>`,
      'xl/worksheets/sheet1.xml':
        '<row r="1"><c r="B1" t="s"><v>0</v></c></row><row r="7"><c r="B7" t="s"><v>1</v></c></row>',
    }),
    paper: pdf(['Hello', token()]),
    store: Buffer.from(database.export()),
    blob: key,
  });
  const report = await box.scan();
  expect(raisedAt(report)).toEqual([
    'app.log.gz!app.log:2',
    'archive!lib/app.jar!conf/app.properties:2',
    `archive!${'long/'.repeat(60)}x:2`,
    'assembly:2',
    'blob:1',
    `deepest${'!n'.repeat(8)}:2`,
    expect.stringMatching(/^escapes!\.\.\/\.\.\/.+:2$/),
    'executable:2',
    'letter!word/document.xml:2',
    'paper!page 1:2',
    'slides!ppt/slides/slide2.xml:1',
    'store!users:2',
    'workbook!Logins:7',
  ]);
  expect(report).toMatchObject({ complete: true, coverage: { skipped: [] } });
  expect(report.raised.filter(({ hardGate }) => hardGate)).toHaveLength(1);
  expect(box.read('runs/report.md')).toContain('archive!lib/app.jar!conf/app.properties:2');
  expectNoFragment(box.written(), named);
  // This PDF is text, with its page in hex.
  expect(raisedAt(await box.scan(['--no-containers']))).toEqual(['paper:14']);
  box.write({ '.secretscan.toml': 'containers = false\n' });
  expect(raisedAt(await box.scan())).toEqual(['paper:14']);
});

it('stops at each limit, says which, and is incomplete', async () => {
  const box = sandbox({ git: false });
  const megabyte = gzipSync(Buffer.alloc(2 ** 20));
  box.write({
    deep: nested(9, env()),
    claims: zip({ a: 'text' }, { claimedSize: 2 ** 31 }),
    expands: Buffer.concat(Array(300).fill(megabyte)),
  });
  const report = await box.scan();
  expect(report.coverage.skipped).toEqual([
    { path: 'claims', reason: 'expands-too-far' },
    { path: 'deep', member: 'n!n!n!n!n!n!n!n', reason: 'nested-too-deep' },
    { path: 'expands', reason: 'expands-too-far' },
  ]);
  expect(report).toMatchObject({ verdict: 'WARN', complete: false });
});

it('reads what it can of a bad container, which is a gap only as the target', async () => {
  const box = sandbox({ git: false });
  box.write({
    'cut.tgz': tgz({ first: env(), second: random.bytes(9000) }).subarray(0, 4000),
    'cut.zip': zip({ first: env() }, { streamed: true }).subarray(0, -30),
    'holds.tar': tar({ 'bad.zip': 'PK\x03\x04 no more' }),
    'locked.zip': zip({ hidden: env(), open: env() }, { encrypted: ['hidden'] }),
    'photo.png': latin1(`\x89PNG${'\0\x01'.repeat(50)}`),
  });
  const targets = ['.', 'cut.tgz', 'locked.zip', 'photo.png', 'holds.tar'];
  const reports = await Promise.all(targets.map((name, at) => box.scan(['--target', name, '--out', `../out${at}`])));
  expect(raisedAt(reports[0])).toEqual(['cut.tgz!first:2', 'cut.zip!first:2', 'locked.zip!open:2']);
  expect(reports[0].coverage.skipped).toEqual([
    { path: 'cut.tgz', reason: 'damaged' },
    { path: 'cut.zip', reason: 'damaged' },
    { path: 'holds.tar', member: 'bad.zip', reason: 'damaged' },
    { path: 'locked.zip', reason: 'encrypted' },
  ]);
  expect(reports.map(({ complete }) => complete)).toEqual([true, false, false, false, true]);
});

it('raises what a commit adds to an archive, and follows it through SARIF, a waiver and a later round', async () => {
  const box = sandbox();
  const [old, added] = [env(), env()];
  box.commit({ 'a.zip': zip({ old }) });
  box.write({ 'a.zip': zip({ old, added }) });
  box.git('add', 'a.zip');
  const { stdout } = await box.run(['--backend', 'offline', 'scan', '--staged', '--format', 'sarif']);
  const [result, ...others] = JSON.parse(stdout).runs[0].results;
  expect(others).toEqual([]);
  expect(result.message.text).toContain(' at added:2');
  expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe('a.zip');
  expect((await box.run(['waive', result.properties.id, '--reason', 'a fixture'])).code).toBe(0);
  expect((await box.scan()).findings.map(({ status }) => status)).toEqual(['CONFIRMED', 'WAIVED']);
  const closed = await box.scan(['--no-containers', '--prior', 'runs', '--out', '../closed']);
  expect(closed.prior).toMatchObject([{ status: 'UNKNOWN' }]);
  const { prior } = await box.scan(['--prior', 'runs']);
  expect(prior).toMatchObject([{ status: 'STILL_OPEN', locations: [{ path: 'a.zip', member: 'old' }] }]);
});

it('reads standard input, as text or as a container', async () => {
  const box = sandbox();
  const scan = (input, out) => box.scan(['--target', '-', '--out', out], { input });
  const text = env();
  const [plain, packed, binary] = await Promise.all([
    scan(text, 'runs'),
    scan(tgz({ 'app.env': env() }), '../packed'),
    scan(Buffer.alloc(100), '../binary'),
  ]);
  expect([plain, packed].flatMap(raisedAt)).toEqual(['(standard input):2', '(standard input)!app.env:2']);
  expect(binary).toMatchObject({ verdict: 'WARN', complete: false });
  expect((await box.run(['waive', plain.raised[0].id, '--reason', 'a fixture'], { input: text })).code).toBe(0);
  expect((await scan(text, 'runs')).verdict).toBe('PASS');
});
