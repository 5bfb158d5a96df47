/** Small programs that answer like the outside scanners. */
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { seeded } from '../../support/random.js';

export const random = seeded('outside');
/** No builtin rule finds this in `note: VALUE`, so only a stand-in can. */
export const oddToken = () => `zqx_${random.chars(32)}`;
export const sha1 = (text) => createHash('sha1').update(text).digest('hex');

const PRELUDE = `
const fs = require('fs');
const args = process.argv.slice(2);
if (args[0] === '--version') { console.log('tool version 9.8.7'); process.exit(0); }
const files = fs.readdirSync('.', { recursive: true }).filter((file) => fs.statSync(file).isFile()).sort();
const matches = (pattern) => files.flatMap((file) => fs.readFileSync(file, 'utf8').split('\\n').flatMap((text, at) =>
  [...text.matchAll(pattern)].map((match) => ({ file, line: at + 1, value: match[0] }))));
const odd = matches(/zqx_\\w{32}/g);
`;

/** Each prints the results `{ file, line, value, ...fields }` as its tool would. */
const PRINTERS = {
  gitleaks: `(results) => console.log(JSON.stringify(results.map(({ file, line, value, ...fields }) =>
    ({ RuleID: 'zqx-token', File: file, StartLine: line, StartColumn: 999, Secret: value, Match: value, ...fields }))))`,
  trufflehog: `(results) => results.forEach(({ file, line, value, ...fields }) => console.log(JSON.stringify(
    { SourceMetadata: { Data: { Filesystem: { file, line } } }, DetectorName: 'Zqx', Verified: false, Raw: value, Redacted: value, ...fields })))`,
  'detect-secrets': `(results) => console.log(JSON.stringify({ version: '9.8.7', results: { any: results.map(({ file, line, value, ...fields }) =>
    ({ type: 'Zqx Token', filename: file, line_number: line, hashed_secret: require('crypto').createHash('sha1').update(value).digest('hex'), ...fields })) } }))`,
};

export const TOOLS = ['gitleaks', 'betterleaks', 'trufflehog', 'detect-secrets'];

/** `script` has `args`, `files`, `matches(pattern)`, `odd` (the matches of `oddToken`) and `report(results)`. */
export function fakeTool(box, name, script = 'report(odd)') {
  box.standIn(name, `${PRELUDE}const report = ${PRINTERS[name] ?? PRINTERS.gitleaks};\n${script}`);
}

/** Reports these results for the first file that it is given. */
export function toolReporting(box, name, ...results) {
  fakeTool(box, name, `report(${JSON.stringify(results)}.map((result) => ({ file: files[0], line: 1, ...result })))`);
}

/** Makes a tool write what an expression gives to a file, and returns a function that reads that. */
export function spyOn(box, name, expression) {
  const path = `${box.root}/${name}.spy`;
  fakeTool(box, name, `fs.writeFileSync(${JSON.stringify(path)}, JSON.stringify(${expression})); report(odd)`);
  return () => JSON.parse(box.read(path));
}

export const runOf = (report, name) => report.scanners.find((run) => run.name === name);
export const leftovers = (box) => readdirSync(box.tmp);
