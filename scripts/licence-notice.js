/** The licences of all that the bundles hold. */
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|notice|copying)(?:[.-](?!.*\.(?:[cm]?[jt]s|map)$).*)?$/i;
/** Copies of other packages that come with no licence file. The notices lie beside this script. */
const UNMARKED_COPIES = { 'openai/_vendor/partial-json-parser/': 'partial-json.txt' };

function noticeOf(folder) {
  const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  // A package may hold copies of others, each with a licence of its own.
  const files = readdirSync(folder, { recursive: true })
    .filter((file) => LICENCE_FILE.test(file.split(/[\\/]/).at(-1)) && !file.includes('node_modules'))
    .sort((a, b) => a.length - b.length);
  const texts = files.map((file) => {
    const heading = dirname(file) === '.' ? '' : `The part of ${name} in ${dirname(file)}:\n\n`;
    return heading + readFileSync(join(folder, file), 'utf8');
  });
  return [`${name} (${license})`, ...texts].join('\n\n');
}

/** `inputs` are the paths of the bundled files. */
export function licenceNotice(inputs) {
  const folders = new Set(inputs.flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []));
  const copies = Object.entries(UNMARKED_COPIES)
    .filter(([part]) => inputs.some((path) => path.includes(part)))
    .map(([, file]) => readFileSync(new URL(`licences/${file}`, import.meta.url), 'utf8'));
  return [...[...folders].sort().map(noticeOf), ...copies].join('\n\n----\n\n');
}
