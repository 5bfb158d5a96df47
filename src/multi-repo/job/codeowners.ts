/** Who owns a path, by the CODEOWNERS file of the default branch. */
import ignore from 'ignore';
import type { Forge } from '../../domain/audit.js';
import { findRevision, readRepositoryFile } from '../../system/git/repository-files.js';
import type { Target } from '../../system/git/target.js';

export type OwnersOf = (path: string) => readonly string[];

interface Rule {
  readonly fits: (path: string) => boolean;
  readonly owners: readonly string[];
  /** GitLab's sections each name owners of their own. */
  readonly section: string;
}

const FOLDERS = ['.github/', '', 'docs/', '.gitlab/', '.gitea/'];
/** GitHub's limit. */
const MAX_BYTES = 3 * 2 ** 20;
const SECTION = /^\^?\[([^\]]+)\](?:\[\d+\])?(\s.*)?$/;
const ENTRY = /^((?:\\.|\S)+)(.*)$/;

const ownersIn = (text = ''): string[] => text.split(/\s+/).filter((word) => /^[\w.+-]*@[\w@./-]+$/.test(word));

function globTest(pattern: string): Rule['fits'] {
  // Unlike in .gitignore, `docs/*` stops at the folder's own files.
  const patterns = /[^*]\/\*$/.test(pattern) ? [pattern, `!${pattern}/`] : [pattern];
  const matcher = ignore({ allowRelativePaths: true, ignorecase: false }).add(patterns);
  return (path) => matcher.ignores(path);
}

async function regexTest(pattern: string): Promise<Rule['fits']> {
  const { RE2JS } = await import('re2js');
  const isNegated = pattern.startsWith('!');
  try {
    const regex = RE2JS.compile(pattern.slice(Number(isNegated)).replace(/\\(.)/g, '$1'));
    return (path) => regex.matches(path) !== isNegated;
  } catch {
    return () => false;
  }
}

/** The last line that fits counts. Gitea's patterns are regular expressions, known here by `.*` or a doubled `\`. */
export async function parseCodeowners(text: string, isGitea: boolean): Promise<OwnersOf> {
  const rules: Rule[] = [];
  let [section, defaults] = ['', ownersIn()];
  for (const line of text.split(/\r\n?|\n/).map((it) => it.replace(/(?:^|\s)#.*/, '').trim())) {
    const [, title, sectionOwners] = SECTION.exec(line) ?? [];
    const [, pattern, rest] = ENTRY.exec(line) ?? [];
    if (title) [section, defaults] = [title.toLowerCase(), ownersIn(sectionOwners)];
    else if (pattern) {
      const fits = isGitea && /\.\*|\\\\/.test(pattern) ? await regexTest(pattern) : globTest(pattern);
      rules.push({ fits, owners: ownersIn(rest).length > 0 ? ownersIn(rest) : defaults, section });
    }
  }
  const known = new Map<string, readonly string[]>();
  return (path) => {
    if (!known.has(path)) {
      const bySection = new Map(rules.filter(({ fits }) => fits(path)).map((rule) => [rule.section, rule.owners]));
      known.set(path, [...new Set([...bySection.values()].flat())]);
    }
    return known.get(path) ?? [];
  };
}

export async function readCodeowners(mirror: Target, forge: Forge | undefined): Promise<OwnersOf> {
  const revision = await findRevision(mirror, undefined);
  for (const folder of revision ? FOLDERS : []) {
    const wanted = { file: `${folder}CODEOWNERS`, what: 'CODEOWNERS', maxBytes: MAX_BYTES };
    // Forges pass over one that is a link or is too large, and it must not cost the repository its audit.
    const found = await readRepositoryFile(mirror, revision, wanted).catch(() => undefined);
    if (found) return parseCodeowners(found.text, forge === 'gitea' || folder === '.gitea/');
  }
  return () => [];
}
