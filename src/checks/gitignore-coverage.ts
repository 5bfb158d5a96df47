import { joinMasked, masked } from '../domain/masked.js';
import type { CheckResult } from '../domain/report.js';
import { withPrivateMaterial } from '../scanners/sources/public-material.js';
import { pathOf, type Source } from '../scanners/sources/scope/listing.js';
import { fieldText, gitFields } from '../system/git/run.js';
import type { Target } from '../system/git/target.js';
import type { CheckInput } from './input.js';

const id = 'gitignore_coverage';

/** Asks git, so that every ignore file and every way to spell a pattern counts. */
async function ignoredAmong(target: Target, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const input = paths.map((path) => `./${path}\0`).join('');
  const ignored = await gitFields(target, ['check-ignore', '--no-index', '--stdin', '-z'], '\0', {
    input,
    accept: [1],
  });
  return new Set(ignored.map((path) => fieldText(path).slice('./'.length)));
}

function sampleName(pattern: string): string {
  return pattern
    .replace(/^\/|\*\*\//g, '')
    .replace(/\[(.)[^\]]*\]/g, '$1')
    .replace(/[*?]/g, 'x')
    .replace(/\/$/, '/x');
}

async function exposedFiles({ target, sources, spec }: CheckInput): Promise<Source[]> {
  const untracked = sources.filter((source) => source.kind === 'file' && !source.tracked);
  if (untracked.length === 0) return [];
  const { default: ignore } = await import('ignore');
  const required = ignore({ allowRelativePaths: true }).add(spec.required_gitignore_patterns);
  const matching = untracked.filter((source) => required.ignores(pathOf(source)));
  const ignored = await ignoredAmong(target, matching.map(pathOf));
  return withPrivateMaterial(
    target,
    matching.filter((source) => !ignored.has(pathOf(source))),
  );
}

export async function checkGitignoreCoverage(input: CheckInput): Promise<CheckResult> {
  const { target, spec, masker } = input;
  if (!target.repository?.workTree || target.stream)
    return { id, status: 'N/A', detail: masked`There is no git work tree.`, paths: [] };
  const patterns = spec.required_gitignore_patterns;
  const [exposed, covered] = await Promise.all([exposedFiles(input), ignoredAmong(target, patterns.map(sampleName))]);
  if (exposed.length > 0) {
    const detail = masked`\`git add\` would pick up files of a kind that holds secrets. Add them to .gitignore.`;
    return { id, status: 'FAIL', detail, paths: exposed.map((source) => masker.maskName(pathOf(source))) };
  }
  const missing = patterns
    .filter((pattern) => !covered.has(sampleName(pattern)))
    .map((pattern) => masker.maskName(pattern));
  return missing.length > 0
    ? { id, status: 'WARN', detail: masked`Consider adding to .gitignore: ${joinMasked(missing, ', ')}`, paths: [] }
    : { id, status: 'PASS', detail: masked`Git ignores every required pattern.`, paths: [] };
}
