// Checks the import of gitleaks configs against the real gitleaks: npx tsx bench/import/index.ts CONFIG...
// For each config it plants one probe to a file, made from the config's own patterns, and compares the files flagged.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse, stringify } from 'smol-toml';
import { isGating } from '../../src/quantify/verdict.js';
import { seeded } from '../../test/support/random.js';

import { sampleOf } from './sample.js';

const BINARY = fileURLToPath(new URL('../../bin/secretscan.js', import.meta.url));
const SAMPLES = 3;
/** A config may hold the default one's thousand stopwords. */
const MAX_WORDS = 20;

const listsOf = (table) => [table.allowlist ?? [], table.allowlists ?? []].flat();
const withoutLists = ({ allowlist, allowlists, ...rest }) => rest;

/** Pairs of a path, or nothing for any path, and a line. */
function* probesOf(config, random) {
  const sample = (pattern) => sampleOf(pattern, random);
  const samples = (patterns = []) =>
    patterns.flatMap((pattern) => Array.from({ length: SAMPLES }, () => sample(pattern)));
  const usual = [() => `auth("${random.githubToken()}")`, () => `api_key = "${random.chars(32)}"`];
  const lineMakerOf = (rule) => () => `${sample(rule.regex ?? 'x')}\n${rule.keywords?.[0] ?? ''}`;
  const rules = config.rules ?? [];
  for (const rule of rules)
    for (let at = 0; at < SAMPLES; at++) yield [rule.path && sample(rule.path), lineMakerOf(rule)()];
  const lists = [
    ...listsOf(config).map((list) => [list, [...usual, ...rules.slice(0, SAMPLES).map(lineMakerOf)]]),
    ...rules.flatMap((rule) => listsOf(rule).map((list) => [list, rule.regex ? [lineMakerOf(rule)] : usual])),
  ];
  for (const [list, makers] of lists) {
    const paths = samples(list.paths);
    for (const [at, path] of paths.entries()) yield [path, makers[at % makers.length]()];
    for (const text of [...samples(list.regexes), ...(list.stopwords ?? []).slice(0, MAX_WORDS)]) {
      const inside = (line) => line.replace(/\w{4}(?=\w{4}\W*$)/m, () => text);
      const lines = [text, `api_key = "${text}"`, ...makers.flatMap((make) => [`${text} ${make()}`, inside(make())])];
      for (const line of lines)
        yield [/^and$/i.test(list.condition) && paths.length > 0 ? samples(list.paths)[0] : undefined, line];
    }
  }
}

function plant(folder, probes) {
  let count = 0;
  for (const [wanted, line] of probes) {
    const path = posix.normalize(`./${wanted ?? `src/p${count++}.cfg`}`).replace(/\/$/, `/p${count++}.cfg`);
    if (/^\.\.|(?:^|\/)\.git(?:\/|$|ignore|attributes|leaks)/.test(path)) continue;
    try {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), `${line}\n`, { flag: 'wx' });
    } catch {
      // Another probe has the path.
    }
  }
}

function compare(file, root) {
  const folder = join(root, 'repository');
  const env = { PATH: process.env.PATH, HOME: root };
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: folder, env, encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe' });
  const gitleaks = (config) =>
    JSON.parse(run('gitleaks', 'git', '.', '-c', config, '--exit-code=0', '-f', 'json', '-r', '-'));
  const ours = (...args) =>
    run(process.execPath, BINARY, '--backend=offline', '--fail-on=never', ...args, '--scanners=builtin');

  const text = readFileSync(file, 'utf8');
  const config = parse(text);
  const ownRules = (config.rules ?? []).filter(({ regex, path }) => regex || path);
  mkdirSync(folder);
  plant(folder, probesOf(config, seeded(basename(file))));
  run('git', 'init', '-q');
  run('git', 'add', '-A');
  run(
    'git',
    '-c',
    'user.name=Probe',
    '-c',
    'user.email=probe@example.com',
    'commit',
    '-q',
    '--allow-empty',
    '-m',
    'Probes',
  );
  writeFileSync(join(root, 'given.toml'), text);
  writeFileSync(join(root, 'bare.toml'), stringify({ ...withoutLists(config), rules: ownRules.map(withoutLists) }));
  const [given, bare] = ['given', 'bare'].map((name) => gitleaks(join(root, `${name}.toml`)));
  const flagged = new Set(given.map(({ File }) => File));
  const own = new Set(given.filter(({ RuleID }) => ownRules.some(({ id }) => id === RuleID)).map(({ File }) => File));
  const allowed = new Set(bare.map(({ File }) => File).filter((path) => !flagged.has(path)));

  writeFileSync(join(folder, '.gitleaks.toml'), text);
  const left = ours('init', '--yes', '--no-baseline', '--no-hook').match(/^Not carried over.*/gm) ?? [];
  const { findings, checks } = JSON.parse(readFileSync(join(folder, '.git/secretscan/state.json'), 'utf8'));
  const pathsOf = (some) => some.filter(isGating).flatMap(({ locations }) => locations.map(({ path }) => path));
  const failing = checks.filter(({ status }) => status === 'FAIL').flatMap(({ paths }) => paths);
  const reported = new Set([
    ...pathsOf(findings),
    ...findings.filter(({ mergedInto }) => mergedInto).flatMap(({ locations }) => locations.map(({ path }) => path)),
    ...failing,
  ]);
  // A probe may hold a second value, which gitleaks neither finds nor allows.
  const isAllowedValue = ({ path, line, column }, length) => {
    const text = readFileSync(join(folder, path), 'utf8').split('\n')[line - 1];
    const starts = bare
      .filter(({ File }) => File === path)
      .map(({ Secret }) => [text.indexOf(Secret) + 1, Secret.length]);
    return starts.some(([start, size]) => start === 0 || (start < column + length && column < start + size));
  };
  const refusable = new Set([
    ...failing,
    ...findings
      .filter((finding) => isGating(finding) && !finding.hardGate)
      .flatMap(({ locations, length }) => locations.filter((at) => allowed.has(at.path) && isAllowedValue(at, length)))
      .map(({ path }) => path),
  ]);
  const missed = [...own].filter((path) => !reported.has(path));
  const refused = [...allowed].filter((path) => refusable.has(path));
  for (const line of [...left, ...missed.map((path) => `missed ${path}`), ...refused.map((path) => `refused ${path}`)])
    console.error(`${basename(file)}: ${line}`);
  return {
    rules: ownRules.length,
    found: own.size,
    missed: missed.length,
    allowed: allowed.size,
    refused: refused.length,
    left: left.length,
  };
}

const rows = {};
for (const file of process.argv.slice(2)) {
  const root = mkdtempSync(join(tmpdir(), 'secretscan-import-'));
  try {
    rows[basename(file, '.toml')] = compare(file, root);
  } catch (error) {
    console.error(
      `${basename(file)} could not be compared: ${String(error.stderr ?? error)
        .trim()
        .split('\n')
        .at(-1)}`,
    );
    process.exitCode = 1;
  }
  rmSync(root, { recursive: true });
}
console.table(rows);
if (Object.values(rows).some(({ missed, refused }) => missed + refused > 0)) process.exitCode = 1;
