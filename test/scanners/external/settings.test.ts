import { parse } from 'smol-toml';
import { expect, it } from 'vitest';
import { places, sandbox } from '../../support/sandbox.js';
import { fakeTool, oddToken, runOf, spyOn } from './stand-ins.js';

const CONFIG = "args.filter((arg) => arg.startsWith('--config=')).map((arg) => fs.readFileSync(arg.slice(9), 'utf8'))";

function withFiles(files) {
  const box = sandbox();
  box.commit({ 'a.txt': `${oddToken()}\n`, ...files });
  return box;
}

it('gives betterleaks its own config before that of gitleaks, and neither under --strict', async () => {
  const box = withFiles({ '.gitleaks.toml': 'title = "git"', '.betterleaks.toml': 'title = "better"' });
  const [git, better] = ['gitleaks', 'betterleaks'].map((name) => spyOn(box, name, CONFIG));
  const both = ['--scanners', 'gitleaks,betterleaks'];
  expect((await box.scan(both)).scanners.map(({ notes }) => notes)).toEqual([
    ['Used .gitleaks.toml.'],
    ['Used .betterleaks.toml.'],
  ]);
  expect([git(), better()]).toEqual([['title = "git"'], ['title = "better"']]);
  expect(runOf(await box.scan([...both, '--strict']), 'gitleaks').notes).toEqual([
    'Disregarded .gitleaks.toml under --strict.',
  ]);
  expect([git(), better()]).toEqual([[], []]);
});

it('reads settings that were saved as UTF-16 with CRLF', async () => {
  const save = (text) => Buffer.from(`\uFEFF${text}\r\n`, 'utf16le');
  const box = withFiles({
    '.gitleaks.toml': save('title = "é"'),
    '.gitleaksignore': save('a.txt:zqx-token:1\r\n# why'),
  });
  const seen = spyOn(box, 'gitleaks', CONFIG);
  expect(await box.scan()).toMatchObject({ findings: [], complete: true });
  expect(parse(seen()[0]).title).toBe('é');
});

it.each([
  ['title = "a"\noops', '.gitleaks.toml is not valid TOML at line 2'],
  ['[extend]\npath = "absent.toml"', 'the file that .gitleaks.toml extends does not exist'],
  ['[Extend]\nPath = "folder"', 'the file that .gitleaks.toml extends could not be read'],
])('fails only gitleaks for the config %j', async (config, cause) => {
  const box = withFiles({ '.gitleaks.toml': config, 'folder/file': '' });
  for (const name of ['gitleaks', 'trufflehog']) fakeTool(box, name);
  expect(await box.scan()).toMatchObject({
    gaps: [expect.stringContaining(cause)],
    findings: [{ sources: ['trufflehog'] }],
  });
  expect((await box.scan(['--strict'])).complete).toBe(true);
});

it('applies the ignore file to that tool alone, with paths from the top of the repository', async () => {
  const box = withFiles({
    'sub/b.txt': `${oddToken()}\n${oddToken()}\n`,
    '.gitleaksignore': 'sub\\b.txt:zqx-token:1\n',
  });
  for (const name of ['gitleaks', 'trufflehog']) fakeTool(box, name);
  const report = await box.scan(['--target', 'sub']);
  expect(report.findings.map((finding) => `${places(finding)} ${finding.sources}`).sort()).toEqual([
    'b.txt:1 trufflehog',
    'b.txt:2 gitleaks,trufflehog',
  ]);
  expect(runOf(report, 'gitleaks').notes).toEqual(['Used .gitleaksignore, which dropped 1 of its results.']);
});

it("lets a commit's entry cover the value in later versions of the file", async () => {
  const box = withFiles({});
  const entry = `${box.git('rev-parse', 'HEAD')}:a.txt:zqx-token:1`;
  box.commit({ 'a.txt': `${oddToken()}\n${box.read('a.txt')}`, '.gitleaksignore': entry });
  fakeTool(box, 'gitleaks');
  const { findings } = await box.scan(['--history']);
  expect(findings).toMatchObject([{ locations: [{ line: 1, commit: box.git('rev-parse', 'HEAD') }] }]);
});

it('counts nothing that a change adds or edits under --settings-from', async () => {
  const box = withFiles({ '.gitleaks.toml': '[extend]\npath = "./ci/base.toml"', 'ci/base.toml': 'title = "trusted"' });
  box.commit({
    'b.txt': `${oddToken()}\n`,
    '.gitleaksignore': 'b.txt:zqx-token:1',
    'ci/base.toml': 'title = "edited"',
  });
  const extended = spyOn(box, 'gitleaks', `${CONFIG}.map((text) => fs.readFileSync(/"(.*)"/.exec(text)[1], 'utf8'))`);
  const range = ['--range', 'HEAD~1..HEAD'];
  expect((await box.scan(range)).verdict).toBe('PASS');
  expect(extended()).toEqual(['title = "edited"']);
  expect((await box.scan([...range, '--settings-from', 'HEAD~1'])).verdict).toBe('BLOCK');
  expect(extended()).toEqual(['title = "trusted"']);
});
