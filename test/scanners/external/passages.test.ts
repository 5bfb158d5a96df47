// In a history, a tool is shown a file's first version, then only its new lines, and HEAD's if it found anything.
import { expect, it } from 'vitest';
import { sandbox } from '../../support/sandbox.js';
import { fakeTool, oddToken, random } from './stand-ins.js';

const prose = (count) => Array.from({ length: count }, () => `Line ${random.int(1e9)} says nothing of note, é.\n`);

/** Commits a long file, and then each edit of its lines. */
function history(box, ...edits) {
  const lines = prose(1000);
  return [() => {}, ...edits].map((edit) => {
    edit(lines);
    return box.commit({ 'a.txt': lines.join('') });
  });
}

/** Gives the size of each copy of the file, over all of the tool's runs. */
function spyOnSizes(box, name) {
  const sizes = "files.filter((file) => file.endsWith('a.txt')).map((file) => fs.statSync(file).size + ' ').join('')";
  fakeTool(box, name, `fs.appendFileSync('${box.root}/sizes', ${sizes}); report(odd)`);
  return () => box.read('../sizes').trim().split(' ').map(Number);
}

const rewrite = (at) => (lines) => lines.splice(at, 1, ...prose(1));
const insert = (at, line) => (lines) => lines.splice(at, 0, line);
const remove = (at) => (lines) => lines.splice(at, 1);
const located = ({ findings }, commits) =>
  findings.map(({ locations }) =>
    locations.map((it) => `${commits.indexOf(it.commit)}:${it.line}:${it.column}`).join(' '),
  );

it.each(['gitleaks', 'trufflehog', 'detect-secrets'])('traces what %s finds to its commit and line', async (name) => {
  const box = sandbox();
  const [gone, last, kept] = [oddToken(), oddToken(), oddToken()];
  const commits = history(
    box,
    rewrite(100),
    insert(500, `é note: ${gone}\n`),
    insert(1001, `note: ${last}`),
    insert(200, `note: ${kept}\n`),
    (lines) => [remove(1002), remove(501)].map((edit) => edit(lines)),
    rewrite(800),
  );
  const sizes = spyOnSizes(box, name);
  const report = await box.scan(['--history']);
  expect(report.complete).toBe(true);
  expect(located(report, commits).sort()).toEqual(['2:501:9', '3:1002:7', '4:201:7 6:201:7']);
  const [first, changes, head] = sizes();
  expect(sizes()).toHaveLength(3);
  expect(changes).toBeLessThan(Math.min(first, head) / 3);
});

it('shows a line once however often it comes back, and HEAD not at all if the file never held anything', async () => {
  const box = sandbox();
  const edits = Array.from({ length: 12 }, (_, at) => (lines) => {
    lines.splice(500, 1, at % 2 ? 'On.\n' : 'Off.\n');
    if (at === 11) rewrite(9)(lines);
    lines[0] = `${at}\n`;
  });
  history(box, ...edits);
  const sizes = spyOnSizes(box, 'gitleaks');
  expect(await box.scan(['--history'])).toMatchObject({ complete: true, findings: [] });
  const [, changes, ...others] = sizes();
  expect(others).toEqual([]);
  // Twelve first lines with two more each, and four passages of five lines.
  expect(changes).toBeLessThan((12 * 3 + 4 * 5) * prose(1)[0].length);
});

it('applies an ignore entry by the line that the file had', async () => {
  const box = sandbox();
  const commits = history(box, rewrite(100), insert(500, `note: ${oddToken()}\n`), remove(500), rewrite(9));
  fakeTool(box, 'gitleaks');
  expect((await box.scan(['--history'])).findings).toHaveLength(1);
  box.write({ '.gitleaksignore': `${commits[2]}:a.txt:zqx-token:501\n` });
  expect((await box.scan(['--history'])).findings).toEqual([]);
});

it('drops a match that runs from one passage into the next, and keeps a value that is on no line', async () => {
  const box = sandbox();
  history(box, rewrite(100), rewrite(500), rewrite(900));
  const script = (result) => `report(matches(/^#$/g).slice(0, 1).map(({ file, line }) => {
    const lines = fs.readFileSync(file, 'utf8').split('\\n'); return { file, ...${result} }; }))`;
  fakeTool(box, 'gitleaks', script("{ line: line - 1, value: lines.slice(line - 2, line + 1).join('\\n') }"));
  expect(await box.scan(['--history'])).toMatchObject({ complete: true, findings: [] });
  fakeTool(box, 'gitleaks', script(`{ line, value: '${oddToken()}' }`));
  expect(await box.scan(['--history'])).toMatchObject({ complete: true, findings: [{ sources: ['gitleaks'] }] });
});

it("does not report again the engine's wider reading of a token that a tool named", async () => {
  const box = sandbox();
  const line = `password = "${random.chars(6)}:${oddToken()}"\n`;
  const commits = history(box, insert(500, line), rewrite(470), remove(500), rewrite(9));
  fakeTool(box, 'gitleaks');
  expect(located(await box.scan(['--history']), commits)).toEqual(['1:501:20']);
});
