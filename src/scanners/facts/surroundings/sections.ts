/** The blocks that enclose a value, and whether they or the file's name say which environment it is for. */
import { indentOf, type Passage, spaced } from './passage.js';

export type Stage = 'development' | 'production';

const MAX_HEADING_LENGTH = 200;
const OPENER = /^\s*[{[(]\s*$/;
const INI_SECTION = /^\[\[?[\w .:"'-]+\]\]?\s*$/;
const SPRING_PROFILE = /^\s*(?:spring\.)?(?:config\.activate\.)?(?:on-profile|profiles) ?[:=] ?\S/;
/** Above a test that stands in a source file. */
const TEST_MARK = /^\s*(?:#\[(?:cfg\(test\)|(?:\w+::)?test\b)|@Test\b|\[(?:Test|Fact)\])/;
const DOCUMENT_START = /^#?---/;

/** By indentation, which nearly every language and format follows. The innermost comes first. */
export function headingsOf({ above, before }: Passage): string[] {
  const headings: string[] = [];
  let indent = indentOf(before.replace(/^#/, ' '));
  for (const [index, line] of above.entries()) {
    if (DOCUMENT_START.test(line)) break;
    if (INI_SECTION.test(line)) return [...headings, line];
    if (SPRING_PROFILE.test(line)) headings.push(line);
    if (indentOf(line) >= indent || OPENER.test(line)) continue;
    indent = indentOf(line);
    headings.push(line.slice(0, MAX_HEADING_LENGTH));
    if (TEST_MARK.test(above[index + 1] ?? '')) headings.push('test');
  }
  return headings;
}

const DEVELOPMENT = 'dev|devel|develop|development|test|tests|testing|debug|e2e|ci';
const PRODUCTION = /\b(?:prod|production|prd|live|staging|stage|release)\b/;
/** A section that is named for the environment and nothing else, such as `test:` or `class DevConfig(Config):`. */
const DEVELOPMENT_SECTION = new RegExp(
  `^ ?(?:(?:class|const|export|def|func|function|fn|mod|configure|when|case|env|environment|profile|profiles|on|spring|config|activate|tool) )*(?:${DEVELOPMENT}|pytest)(?: (?:config|configuration|settings|env|environment|defaults?|do|ini|options|${DEVELOPMENT})\\b.*)? ?$`,
);
const CONDITION = /^\W*(?:if|elif|elsif|else if)\b/;
const ASKS_FOR_DEVELOPMENT = new RegExp(
  `\\b(?:env|environment|mode|profile|is)\\b.* (?:${DEVELOPMENT}|local)\\b|\\b(?:debug|testing) ?$`,
);
const NEGATION = /!|\bnot\b/;
const PROFILE_PREFIX = /^\s*%?(?:dev|test)\./;

function stageOfHeading(heading: string): Stage | undefined {
  const words = spaced(heading);
  if (!CONDITION.test(heading)) {
    if (PRODUCTION.test(words)) return 'production';
    return DEVELOPMENT_SECTION.test(words) ? 'development' : undefined;
  }
  const [asksProduction, isNegated] = [PRODUCTION.test(words), NEGATION.test(heading)];
  if (asksProduction) return isNegated ? 'development' : 'production';
  return !isNegated && ASKS_FOR_DEVELOPMENT.test(words) ? 'development' : undefined;
}

export function stageOfSection(headings: readonly string[], { before }: Passage): Stage | undefined {
  const stages = headings.map(stageOfHeading);
  if (stages.includes('production')) return 'production';
  return stages.includes('development') || PROFILE_PREFIX.test(before) ? 'development' : undefined;
}

const DEVELOPMENT_FILE = new RegExp(
  `(?:^|[/._-])(?:${DEVELOPMENT})(?:[._-][^/]*)?$|(?:^|/)\\.?(?:${DEVELOPMENT}|devcontainer|local-?(?:dev|testing)|ddev|devenv|dev-?tools|playwright|cypress|storybook)/|` +
    '(?:^|/)(?:.?devenv|phpunit|pytest|tox|jest|vitest|playwright|cypress|karma|behat|vagrantfile|tiltfile|launchsettings|\\.gitpod|\\.lando)[^/]*$',
  'i',
);

/** `.env.local` and `compose.override.yml` are not among them: that is where people keep their real keys. */
export const isDevelopmentFile = (path: string): boolean => DEVELOPMENT_FILE.test(path);

const SEED =
  /\b(?:seeds?|seeders?|seeding|factories|fixtures|faker?|(?:demo|sample|dummy|mock|test) ?(?:data|users?))\b/;

export const isSeed = (path: string, headings: readonly string[]): boolean =>
  SEED.test(spaced(path)) ||
  headings.some((heading) => /\b(?:def|class|func\w*|task) /.test(heading) && SEED.test(spaced(heading)));

const JOB_FILE =
  /(?:^|\/)(?:\.(?:github|gitea|forgejo)\/(?:workflows|actions)\/|\.(?:circleci|buildkite|woodpecker|semaphore)\/|\.?(?:travis|gitlab-ci|appveyor|drone|woodpecker|cirrus|azure-pipelines|bitbucket-pipelines|cloudbuild|buildspec)[\w.-]*\.ya?ml$|Jenkinsfile)/;
const DEPLOYS = /\b(?:deploy\w*|release|publish\w*|push|upload|login|sign\w*|notify|prod|production|staging|cd)\b/;
const TESTS =
  /\b(?:tests?|testing|specs?|rspec|pytest|phpunit|e2e|cypress|playwright|lint|checks?|ci|coverage|services)\b/;
const STEP = /^\s*-? *(?:name|uses):/;
const STEP_REACH = 8;

export type Job = 'deployment' | 'test' | 'other';

/** The step speaks first, then the job, and then the name of the file. */
export function jobOf(path: string, headings: readonly string[], { above }: Passage): Job | undefined {
  if (!JOB_FILE.test(path)) return undefined;
  const step = above.slice(0, STEP_REACH).find((line) => STEP.test(line)) ?? '';
  for (const words of [step, ...headings, path.slice(path.lastIndexOf('/') + 1)].map(spaced)) {
    if (DEPLOYS.test(words)) return 'deployment';
    if (TESTS.test(words)) return 'test';
  }
  return 'other';
}
