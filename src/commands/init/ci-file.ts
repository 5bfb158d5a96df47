/** Writes the file that makes CI scan each change. A file that is there already is never changed. */
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describeCause, SecretscanError } from '../../domain/errors.js';
import { writeAtomically } from '../../system/atomic-write.js';
import { findLinkOutOf } from '../../system/folders.js';
import { findWebPage } from '../../system/git/remote.js';
import { gitFields } from '../../system/git/run.js';
import { packageFile } from '../../system/package.js';
import { ciFilesThatScan } from '../hook/ci-files.js';

export type CiHost = 'github' | 'gitlab';

/** Where this copy of secretscan came from. */
interface Origin {
  readonly url: string;
  readonly commit: string;
}

const GITHUB = 'https://github.com/';
const GITLAB_MAIN_FILE = '.gitlab-ci.yml';

/** Known only for a clone. The commit is one that its remote has. */
async function findOrigin(): Promise<Origin | undefined> {
  const git = { folder: dirname(fileURLToPath(packageFile('package.json'))) };
  const page = existsSync(join(git.folder, '.git')) ? await findWebPage(git).catch(() => undefined) : undefined;
  const [commit] = page ? await gitFields(git, ['merge-base', 'HEAD', 'origin/HEAD'], '\n').catch(() => []) : [];
  return page && commit ? { url: page.url, commit } : undefined;
}

const githubWorkflow = (action: string): string => `name: secretscan
on: [push, pull_request, merge_group]
permissions:
  contents: read
jobs:
  secrets:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: ${action}
`;

const gitlabJob = (origin: Origin | undefined): string => `secretscan:
  image: node:22
  inherit:
    default: false
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0
  script:
    - git clone ${origin ? `${origin.url}.git` : '"$SECRETSCAN_URL"'} /tmp/secretscan
    - (cd /tmp/secretscan && ${origin ? `git checkout ${origin.commit} && ` : ''}npm ci)
    - git fetch origin "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
    - base=$(git rev-parse FETCH_HEAD)
    - node /tmp/secretscan/bin/secretscan.js scan --backend offline --range "$base..HEAD" --settings-from "$base"
      --format gitlab > gl-secret-detection-report.json
  artifacts:
    when: always
    paths: [runs/report.html]
    reports:
      secret_detection: gl-secret-detection-report.json
`;

function draftFor(
  host: CiHost,
  top: string,
  origin: Origin | undefined,
): { file: string; content: string; todo: string[] } {
  if (host === 'github') {
    const action = origin?.url.startsWith(GITHUB) ? `${origin.url.slice(GITHUB.length)}@${origin.commit}` : undefined;
    const todo = action
      ? []
      : ['In it, replace OWNER and COMMIT with the GitHub account that holds secretscan and a commit of it.'];
    return {
      file: '.github/workflows/secretscan.yml',
      content: githubWorkflow(action ?? 'OWNER/secretscan@COMMIT'),
      todo,
    };
  }
  const file = existsSync(join(top, GITLAB_MAIN_FILE)) ? '.gitlab/secretscan.yml' : GITLAB_MAIN_FILE;
  const todo = [
    ...(file === GITLAB_MAIN_FILE
      ? []
      : [`Add it to the list under include in ${GITLAB_MAIN_FILE}. The job runs in the stage named test.`]),
    ...(origin ? [] : ["Set the CI variable SECRETSCAN_URL to secretscan's clone address."]),
  ];
  return { file, content: gitlabJob(origin), todo };
}

/** `file` is given if one was written. */
export async function writeCiFile(host: CiHost, top: string): Promise<{ lines: string[]; file?: string }> {
  const present = ciFilesThatScan(top).find((file) => file.startsWith(`.${host}`));
  if (present) return { lines: [`${present} runs secretscan already.`] };
  const { file, content, todo } = draftFor(host, top, await findOrigin());
  const path = join(top, file);
  if (existsSync(path) || findLinkOutOf(top, path))
    throw new SecretscanError(
      'io',
      `cannot write ${file}: something else is there, or a link leads out of the repository`,
    );
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw new SecretscanError('io', `cannot write ${file}: ${describeCause(error)}`);
  }
  writeAtomically({ path, content });
  return { lines: [`Wrote ${file}.`, ...todo], file };
}
