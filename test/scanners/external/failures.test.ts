import { describe, expect, it } from 'vitest';
import { expectNoFragment, sandbox } from '../../support/sandbox.js';
import { fakeTool, leftovers, oddToken, random, runOf, TOOLS } from './stand-ins.js';

const LOGGED = {
  gitleaks: '`1:00PM ERR [git] fatal: ${secret}`',
  betterleaks: '`1:00PM WRN skipping file: permission denied path=${secret}`',
  trufflehog: "JSON.stringify({ level: 'error', msg: 'error scanning file', error: secret })",
  'detect-secrets': '`[scan]\\tERROR\\t${secret}`',
};

function failingBox(name, script) {
  const box = sandbox();
  const secret = oddToken();
  box.write({ 'a.txt': `note: ${secret}\n` });
  fakeTool(box, name, `const secret = odd[0].value;\n${script}`);
  return { box, secret };
}

describe.each(TOOLS)('%s', (name) => {
  it.each([
    ['crashes', 'console.error(secret); process.kill(process.pid, "SIGSEGV")', 'it crashed'],
    ['exits 2', 'console.error(`panic: ${secret}`); process.exit(2)', 'exit code 2'],
    ['is too old', 'console.error(`Error: unknown flag: --x ${secret}`); process.exit(126)', 'is known to work'],
    ['prints no JSON', 'console.log(`{"Secret": "${secret}`)', 'report could not be read'],
    ['prints the wrong JSON', 'console.log(JSON.stringify([{ [secret]: 1 }]))', 'report could not be read'],
    ['logs an error and exits 0', `console.error(${LOGGED[name]}); report([])`, 'it logged an error'],
    ['names a file outside the copy', 'report([{ file: `../../${secret}`, line: 1, value: secret }])', 'not given'],
  ])('is failed, and the scan does not pass, when it %s', async (_, script, cause) => {
    const { box, secret } = failingBox(name, script);
    const { code, stdout, stderr } = await box.run(['--backend', 'offline', '--verbose', '--fail-on', 'warn', 'scan']);
    const report = JSON.parse(box.read('runs/state.json'));
    expect(code).toBe(2);
    expect(report).toMatchObject({ verdict: 'WARN', complete: false });
    expect(runOf(report, name)).toMatchObject({ status: 'failed', version: '9.8.7' });
    expect(stdout).toContain(`${name} failed`);
    expect(report.gaps).toEqual([expect.stringContaining(cause)]);
    expectNoFragment(stdout + stderr + box.written(), secret);
    expect(leftovers(box)).toEqual([]);
  });
});

it.each(['gitleaks', 'detect-secrets'])('fails %s when it prints nothing', async (name) => {
  expect(runOf(await failingBox(name, '').box.scan(), name).status).toBe('failed');
});

it('fails TruffleHog when a signal made it exit 0', async () => {
  const { box } = failingBox(
    'trufflehog',
    `console.error('{"level":"info-0","msg":"Received signal, shutting down."}')`,
  );
  expect((await box.scan()).complete).toBe(false);
});

it('keeps the results of the others, and those that the failed tool did give', async () => {
  const { box } = failingBox('trufflehog', 'report(odd); console.log("{"); process.exitCode = 1');
  box.write({ 'b.txt': `${random.githubToken()}\n` });
  fakeTool(box, 'gitleaks', 'report(matches(/ghp_\\w+/g))');
  const report = await box.scan();
  expect(report.scanners.map(({ status }) => status)).toEqual(['ok', 'ok', 'failed']);
  expect(report.raised.map(({ sources }) => sources).sort()).toEqual([['builtin', 'gitleaks'], ['trufflehog']]);
  expect(report).toMatchObject({ verdict: 'BLOCK', complete: false });
});

it('fails a program that cannot start', async () => {
  const { box } = failingBox('gitleaks', '');
  box.write({ [`${box.bin}/gitleaks`]: '#!/no/such/interpreter\n' });
  expect((await box.scan()).gaps).toEqual(['gitleaks failed: it could not be started.']);
});

it('keeps the builtin results when there is no temporary folder', async () => {
  const { box } = failingBox('gitleaks', 'report(odd)');
  box.write({ 'b.txt': random.githubToken() });
  const report = await box.scan([], { env: { TMPDIR: `${box.root}/absent` } });
  expect(report.gaps).toEqual([expect.stringContaining('TMPDIR')]);
  expect(report.raised).toMatchObject([{ sources: ['builtin'] }]);
});

it.each(['soon', '0', '-5'])('refuses a time limit of %s', async (limit) => {
  const { box } = failingBox('gitleaks', 'report(odd)');
  await expect(box.scan([], { env: { SECRETSCAN_SCANNER_TIMEOUT: limit } })).rejects.toThrow(
    'must be a number of seconds',
  );
});

it.each([
  ['rewritten', "'other text\\n'"],
  ['emptied', "''"],
])('is incomplete when a file is %s while a tool reads its copy', async (_, content) => {
  const box = sandbox();
  box.write({ 'a.txt': `note: ${oddToken()}\n` });
  fakeTool(box, 'gitleaks', `fs.writeFileSync('${box.dir}/a.txt', ${content}); report(odd)`);
  expect(await box.scan()).toMatchObject({ complete: false, gaps: ['Could not read: a.txt.'], findings: [] });
});

it('passes on no text of a tool, whichever field holds it', async () => {
  const fields = '{ RuleID: secret, Description: secret, Message: secret, Fingerprint: secret, Tags: [secret] }';
  const { box, secret } = failingBox('gitleaks', `report(odd.map((result) => ({ ...result, ...${fields} })))`);
  const printVersion = `console.error('{"trufflehog_version":"${secret}"}')`;
  fakeTool(
    box,
    'trufflehog',
    `${printVersion}; report(odd.map((result) => ({ ...result, DetectorName: result.value.slice(4, 24), ExtraData: { a: result.value } })))`,
  );
  for (const scanners of ['gitleaks', 'trufflehog']) {
    const report = await box.scan(['--scanners', scanners]);
    expect(report.findings).toMatchObject([{ ruleId: `${scanners}:unnamed-rule` }]);
    expectNoFragment((JSON.stringify(report) + box.written()).toLowerCase(), secret.toLowerCase());
  }
});
