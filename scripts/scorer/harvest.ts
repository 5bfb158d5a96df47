/** Runs the engine over an application and keeps each hit with just the text that its facts are read from. */
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Engine } from '../../src/scanners/engine/engine.js';
import type { Hit } from '../../src/scanners/engine/hit.js';
import { resolveOverlaps } from '../../src/scanners/engine/overlaps.js';
import { BUILTIN_RULES } from '../../src/scanners/rules/index.js';

export interface TextFile {
  readonly path: string;
  /** One character for each byte. */
  readonly text: string;
}

export interface Found {
  readonly hit: Hit;
  readonly path: string;
  readonly line: number;
}

const MAX_FILE_BYTES = 1_000_000;
const [KEPT_BEFORE, KEPT_AFTER] = [3200, 1400];
const engine = new Engine(BUILTIN_RULES);

export function* textFiles(root: string, folder = root): Generator<TextFile> {
  for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const file = join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== '.git') yield* textFiles(root, file);
    if (!entry.isFile() || statSync(file).size > MAX_FILE_BYTES) continue;
    const bytes = readFileSync(file);
    if (!bytes.includes(0)) yield { path: relative(root, file), text: bytes.toString('latin1') };
  }
}

function cropped(hit: Hit): Hit {
  const { rule, text, match } = hit;
  const from = Math.max(0, match.start - KEPT_BEFORE);
  return {
    ...hit,
    rule: { id: rule.id, title: rule.title, kind: rule.kind, label: rule.label },
    text: text.slice(from, match.end + KEPT_AFTER),
    match: { ...match, start: match.start - from, end: match.end - from },
  };
}

export function hitsIn({ path, text }: TextFile): Found[] {
  const bytes = Buffer.from(text, 'latin1');
  let [line, counted] = [1, 0];
  return resolveOverlaps(engine.match(bytes, path, text)).map(({ hit }) => {
    for (; counted < hit.start; counted++) if (bytes[counted] === 0x0a) line++;
    return { hit: cropped(hit), path, line };
  });
}

/** The cache holds other people's text, which may include real values. */
export function cached<Data>(file: string, compute: () => Data): Data {
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
  const data = compute();
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(data), { mode: 0o600 });
  return data;
}
