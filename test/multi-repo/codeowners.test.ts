import { expect, it } from 'vitest';
import { parseCodeowners } from '../../src/multi-repo/job/codeowners.js';

const GITHUB = `# Everyone\r
*  @acme/all\r
*.js @acme/js ada@example.com # and Ada\r
docs/* @acme/docs\r
/build/logs/ @acme/ops\r
/my\\ files/ @acme/files\r
/apps/ @acme/apps\r
/apps/free\r
`;
const GITLAB = '* @all\n[Docs][2] @writers\n*.md\n/api/*.md @api\n^[Security]\n/api/ @security\n';
const GITEA = '.*\\\\.go @acme/go\nfrontend/.* @acme/web\n/ops/ @acme/ops\n';

it.each([
  [GITHUB, 'README', ['@acme/all']],
  [GITHUB, 'src/a.js', ['@acme/js', 'ada@example.com']],
  [GITHUB, 'docs/a.md', ['@acme/docs']],
  [GITHUB, 'docs/deep/a.md', ['@acme/all']],
  [GITHUB, 'build/logs/deep/a', ['@acme/ops']],
  [GITHUB, 'src/build/logs/a', ['@acme/all']],
  [GITHUB, 'my files/a', ['@acme/files']],
  [GITHUB, 'apps/free/a', []],
  [GITLAB, 'a.md', ['@all', '@writers']],
  [GITLAB, 'api/a.md', ['@all', '@api', '@security']],
  [GITEA, 'cmd/main.go', ['@acme/go']],
  [GITEA, 'frontend/src/a.ts', ['@acme/web']],
  [GITEA, 'ops/a', ['@acme/ops']],
  [GITEA, 'cargo', []],
])('case %#', async (text, path, owners) => {
  expect((await parseCodeowners(text, text === GITEA))(path)).toEqual(owners);
});
