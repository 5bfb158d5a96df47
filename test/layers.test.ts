import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, it } from 'vitest';
import { PROJECT } from './support/sandbox.js';

const [TEXT, RULES, ENGINE, FACTS] = ['text', 'rules', 'engine', 'facts'].map((name) => `scanners/${name}`);
/** A folder imports only from those above it. Where a list follows its name, it imports only from that list. */
const TABLE = [
  ['domain'],
  ['system'],
  [TEXT, ['domain']],
  [RULES, ['domain', TEXT]],
  [ENGINE, ['domain', TEXT, RULES]],
  [FACTS],
  ['scanners/sources'],
  ['scanners/external'],
  ['scanners/collect'],
  ['scanners/mask'],
  ['scanners/lookup'],
  ['scanners/index.ts'],
  ['config', ['domain', 'system', RULES, ENGINE]],
  ['checks'],
  ['policy'],
  ['llm', ['domain', 'system']],
  ['quantify', ['domain']],
  ['lens', ['domain', 'system', 'llm', 'policy', 'quantify']],
  ['discourse', ['domain', 'quantify', 'lens']],
  ['report'],
  ['pipeline'],
  ['multi-repo'],
  ['guard', ['domain', 'system', TEXT, RULES, ENGINE, FACTS]],
  ['commands'],
  ['index.ts'],
  ['cli'],
];
const SOURCE = join(PROJECT, 'src');
const files = readdirSync(SOURCE, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
const textOf = (file) => readFileSync(join(SOURCE, file), 'utf8');
const rowOf = (file) => TABLE.findIndex(([folder]) => file === folder || file.startsWith(`${folder}/`));

/** What a file imports at run time, and as types too unless `valuesOnly`. */
function importsOf(file, valuesOnly = false) {
  const text = valuesOnly ? textOf(file).replace(/^(?:import|export) type [^;]+;/gm, '') : textOf(file);
  return [...text.matchAll(/(?:from |import\()'(\.[^']+)\.js'/g)]
    .map(([, path]) => relative(SOURCE, join(SOURCE, dirname(file), path)))
    .flatMap((path) => [`${path}.ts`, `${path}.tsx`].filter((name) => files.includes(name)));
}

function mayImport(file, other) {
  const [row, otherRow] = [rowOf(file), rowOf(other)];
  const [, only] = TABLE[row];
  return otherRow === row || (otherRow < row && (only?.includes(TABLE[otherRow][0]) ?? true));
}

const importsWhere = (isWrong, valuesOnly) =>
  files.flatMap((file) =>
    importsOf(file, valuesOnly)
      .filter((other) => isWrong(file, other))
      .map((other) => `${file} -> ${other}`),
  );

it('imports only what the table allows', () => {
  expect(files.filter((file) => rowOf(file) < 0)).toEqual([]);
  expect(importsWhere((file, other) => !mayImport(file, other))).toEqual([]);
});

it('lets reports use only the rules and the types of the scanners', () => {
  const isScanner = (file) => file.startsWith('scanners/') && !file.startsWith(RULES);
  expect(importsWhere((file, other) => file.startsWith('report/') && isScanner(other), true)).toEqual([]);
});

it('has no import circle, not even of types', () => {
  const [circles, done] = [[], new Set()];
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' -> '));
    if (done.size === done.add(file).size) return;
    for (const other of importsOf(file)) visit(other, [...trail, file]);
  };
  for (const file of files) visit(file, []);
  expect(circles).toEqual([]);
});

it('lets only the scanners read a raw value', () => {
  const readers = files.filter((file) => importsOf(file, true).includes('scanners/mask/secret-value.ts'));
  expect(readers).toContain('scanners/mask/secrets.ts');
  expect(readers.filter((file) => !file.startsWith('scanners/'))).toEqual([]);
});

it('lets only two files make masked text of a string', () => {
  const casting = files.filter((file) => /\bas (?:readonly )?Masked\b/.test(textOf(file)));
  expect(casting.sort()).toEqual(['domain/masked.ts', 'scanners/mask/scan-masker.ts']);
});
