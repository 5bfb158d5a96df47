import { inspect } from 'node:util';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { SecretValue } from '../../../src/scanners/mask/secret-value.js';
import { seeded } from '../../support/random.js';
import { expectNoFragment, PROJECT, sandbox } from '../../support/sandbox.js';

it('does not print or serialise a raw value', () => {
  const token = seeded('boundary').githubToken();
  const value = new SecretValue(token);
  expectNoFragment(`${value} ${JSON.stringify(value)} ${inspect(value, { showHidden: true })}`, token);
});

it('does not compile code that puts unmasked text where masked text belongs', () => {
  const box = sandbox({ git: false });
  const lines = [
    `import { type Masker, masked } from '${PROJECT}src/domain/masked.js';`,
    `import type { Location } from '${PROJECT}src/domain/secret.js';`,
    'declare const raw: string, masker: Masker;',
    'export const allowed: Location = { path: masker.maskName(raw), line: 1, column: 1 };',
    'export const direct: Location = { path: raw, line: 1, column: 1 };',
    'export const spliced = masked`found ${raw}`;',
  ];
  box.write({ 'use.mts': lines.join('\n') });
  const program = ts.createProgram([`${box.dir}/use.mts`], {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    types: [],
    lib: ['lib.es2023.d.ts'],
  });
  const errors = program.getSemanticDiagnostics(program.getSourceFile(`${box.dir}/use.mts`));
  expect(errors.map(({ file, start }) => file.getLineAndCharacterOfPosition(start).line + 1)).toEqual([5, 6]);
});
