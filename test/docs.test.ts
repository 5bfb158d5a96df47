/** The manual says what the program does: its commands run, and its links lead somewhere. */
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { seeded } from './support/random.js';
import { withRemote } from './support/remote.js';
import { BINARY, PROJECT, sandbox } from './support/sandbox.js';

const read = (page) => readFileSync(join(PROJECT, page), 'utf8');
const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, text]) => text);
const stepsOf = (page) =>
  blocksOf(page, 'console')
    .flatMap((block) => block.split(/^\$ /m).slice(1))
    .map((step) => step.trimEnd().split('\n'));

/** `...` stands for any text within a line, and one id or date for another. */
function expectLines(output, shown) {
  const general = (text) => text.replace(/\b(?:[\da-f]{9,12}|\d{4}-\d\d-\d\d)\b/g, '...');
  for (const line of shown.filter(Boolean)) {
    const parts = general(line).split('...');
    expect(output).toMatch(new RegExp(`^${parts.map((it) => it.replace(/[^\w ]/g, '\\$&')).join('.*')}$`, 'm'));
  }
}

it('prints what the getting-started page shows, and no error', async () => {
  const box = sandbox({ git: false });
  symlinkSync(BINARY, join(box.bin, 'secretscan'));
  const steps = stepsOf('docs/getting-started.md');
  const script = steps.map(([command]) => `{ ${command}; } 2>&1; echo "@@ $?"`).join('\n');
  const results = [...(await box.exec('sh', ['-c', script])).stdout.matchAll(/(.*?)^@@ (\d+)\n/gms)];
  expect(results).toHaveLength(steps.length);
  for (const [index, [command, ...shown]] of steps.entries()) {
    const [, output, code] = results[index];
    expectLines(output, shown);
    expect([command, code !== '0']).toEqual([command, output.includes('verdict=BLOCK')]);
  }
});

it("runs the README's commands, and blocks a push as it shows", async () => {
  const box = await withRemote({ files: { 'a.txt': 'a\n' }, install: false });
  symlinkSync(BINARY, join(box.bin, 'secretscan'));
  const commands = blocksOf('README.md', 'sh')
    .flatMap((block) => block.split('\n'))
    // Installing and testing are what brought us here.
    .map((line) =>
      line.replace(/^npm ci && node bin\/secretscan\.js/, 'secretscan').replace('/path/to/your/project', '.'),
    )
    // It asks its questions only on a terminal.
    .map((line) => line.replace('secretscan init', '$& --yes'))
    .filter((line) => line.startsWith('secretscan '));
  expect(commands.length).toBeGreaterThan(3);
  box.write({ 'release.tar.gz': gzipSync('notes\n') });
  for (const command of commands) {
    const { code, stderr } = await box.exec('sh', ['-c', command]);
    expect([command, code === 0 ? '' : stderr || code]).toEqual([command, '']);
  }

  box.write({ 'release.sh': `#!/bin/sh\nset -e\nGH_TOKEN=${seeded('readme').githubToken()}\n` });
  box.git('add', 'release.sh');
  box.git('commit', '-qm', 'Release');
  const [[, ...shown]] = stepsOf('README.md');
  expectLines((await box.expectBlocked()).output, shown);
});

it('has no link to a page or heading that is not there', () => {
  const pages = ['.', 'docs', 'python'].flatMap((folder) =>
    readdirSync(join(PROJECT, folder)).flatMap((name) => (name.endsWith('.md') ? [join(folder, name)] : [])),
  );
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(/^```.*?^```/gms, '')
        .matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g),
    ]
      .filter(([, path, anchor]) => {
        const target = path === '' ? page : join(dirname(page), path);
        return !existsSync(join(PROJECT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
