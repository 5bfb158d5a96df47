import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseSettings } from '../../src/config/settings.js';
import { sourceOnDisk } from '../../src/config/settings-source.js';
import { seeded } from '../support/random.js';
import { places, sandbox } from '../support/sandbox.js';
import { tokenFile } from '../support/waivers.js';

const random = seeded('allowlists');
const SETTINGS = '.secretscan.toml';
const leak = () => tokenFile(random.githubToken());
const assigned = (name = 'api_key', value = random.chars(24)) => `${name} = "${value}"\n`;
const where = ({ raised }) => raised.flatMap(places).sort();

it('allows what meets every condition of one allowlist, in every scope, but no private key', async () => {
  const box = sandbox();
  const copied = leak();
  box.commit({
    [SETTINGS]: `
      [[allowlists]]
      paths = ["/app/seed/"]
      [[allowlists]]
      path_patterns = ['^app/.*\\.lock$']
      rules = ["github-*"]
      [[allowlists]]
      value_patterns = ['^Q7']
      [[allowlists]]
      line_patterns = ['# reviewed$']
      [[allowlists]]
      match_patterns = ['^cache_secret = ".*"$']
      [[allowlists]]
      words = ["zebra"]
      paths = ["words.py"]
      rules = ["@generic"]`,
  });
  box.commit({
    'app/seed/a.js': leak() + copied,
    'app/seed/.env': `DB_PASSWORD=${random.password()}\n`,
    'app/seed/key.txt': random.ed25519Pem(),
    'app/copy.js': copied,
    'app/a.lock': leak() + assigned(),
    'app/value.py': assigned('api_key', `Q7${random.chars(22)}`) + assigned('api_key', `xQ7${random.chars(22)}`),
    'app/line.py': assigned().replace('\n', ' # reviewed\r\n') + assigned(),
    'app/match.py': `  ${assigned('cache_secret')}${assigned('client_secret')}`,
    'app/words.py': assigned('api_key', `${random.chars(20)}ZEBRA`) + assigned(),
    'app/other.py': assigned('api_key', `${random.chars(20)}ZEBRA`),
  });
  const expected = [
    'a.lock:2',
    'copy.js:1',
    'line.py:2',
    'match.py:2',
    'other.py:1',
    'seed/key.txt:1',
    'value.py:2',
    'words.py:2',
  ];
  for (const scope of [[], ['--history'], ['--range', 'HEAD~..HEAD']]) {
    const report = await box.scan([...scope, '--target', 'app']);
    expect([where(report), report.suppressions.allowlisted]).toEqual([expected, 8]);
    expect(report.checks.filter(({ status }) => status === 'FAIL')).toEqual([]);
  }
  expect((await box.scan(['--strict'])).raised).toHaveLength(15);
});

it('blames a change that copies a value from an allowed line to another', async () => {
  const box = sandbox();
  const line = leak();
  const allowed = line.replace('\n', ' // reviewed\n');
  box.commit({ [SETTINGS]: '[[allowlists]]\nline_patterns = ["reviewed"]', 'a.js': allowed });
  box.commit({ 'a.js': allowed + line });
  expect(where(await box.scan(['--range', 'HEAD~..HEAD']))).toEqual(['a.js:2']);
});

it("heeds a rule's paths, group and entropy", async () => {
  const box = sandbox();
  box.commit({
    [SETTINGS]: `[[rules]]\nid = "acme"\npattern = '(acme) (\\w+)'\ngroup = 2\nentropy = 2\npaths = ["/app/*.txt"]`,
    'app/a.txt': `acme abcdabcdabcd\nacme ${random.chars(13)}\n`,
    'app/a.log': `acme ${random.chars(13)}\n`,
  });
  const { raised } = await box.scan(['--target', 'app']);
  expect(raised.map((finding) => [finding.preview, ...places(finding)])).toEqual([['**** (len=13)', 'a.txt:2']]);
});

describe('shared settings', () => {
  it('are extended from the revision that is trusted', async () => {
    const box = sandbox();
    const base = box.commit({
      [SETTINGS]: 'extends = "shared/a.toml"\nexclude = ["one.js"]',
      'shared/a.toml': 'extends = ["b.toml", "../../outside.toml"]',
      'shared/b.toml': 'exclude = ["two.js"]',
      '../outside.toml': 'exclude = ["three.js"]',
    });
    box.commit({ 'shared/b.toml': 'exclude = ["two.js", "four.js"]' });
    box.write(Object.fromEntries(['one', 'two', 'three', 'four'].map((name) => [`${name}.js`, leak()])));
    expect(where(await box.scan())).toEqual([]);
    expect(where(await box.scan(['--settings-from', base]))).toEqual(['four.js:1']);
  });

  it("take the place of the repository's under --settings, even with --strict", async () => {
    const box = sandbox();
    box.commit({
      [SETTINGS]: 'exclude = ["a.js"]',
      'a.js': leak(),
      'b.js': leak(),
      '../org.toml': 'exclude = ["b.js"]',
    });
    for (const more of [[], ['--strict']])
      expect(where(await box.scan(['--settings', '../org.toml', ...more]))).toEqual(['a.js:1']);
  });

  it('let a rule replace an extended one', async () => {
    const box = sandbox({ git: false });
    box.write({ 'base.toml': '[[rules]]\nid = "a"\npattern = "x"\n[[rules]]\nid = "b"\npattern = "y"' });
    const text =
      'extends = "base.toml"\n[[rules]]\nid = "a"\npattern = "z"\n[[allowlists]]\nrules = ["b"]\nwords = ["w"]';
    const { customRules } = await parseSettings(sourceOnDisk(join(box.dir, SETTINGS), text));
    expect(customRules.map(({ id, pattern }) => id + pattern)).toEqual(['az', 'by']);
  });
});

it.each([
  ['extends = "https://example.com/a.toml"', 'a local file'],
  ['extends = "nosuch.toml"', 'nosuch.toml: no such file'],
  [`extends = "${SETTINGS}"`, 'leads back'],
  ['[[allowlists]]\nrules = ["jwt"]', 'give it paths, patterns or words'],
  ['[[allowlists]]\nrules = ["nosuch"]\nwords = ["a"]', "there is no rule 'nosuch'"],
  ['[[allowlists]]\nline_patterns = ["(?!a)"]', "'allowlists[1].line_patterns'"],
  ['[[rules]]\nid = "a"\npattern = "(a)"\ngroup = 2', 'no group 2'],
])('refuses the settings %j', async (text, cause) => {
  const box = sandbox({ git: false });
  box.write({ [SETTINGS]: text });
  await expect(parseSettings(sourceOnDisk(join(box.dir, SETTINGS)))).rejects.toThrow(cause);
});
