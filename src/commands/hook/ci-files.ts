/** Looks for a call of secretscan in a project's own files. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const WORKFLOWS = '.github/workflows';

/** Comments do not count. `pattern` must match within one line. */
export function fileMentions(path: string, pattern: RegExp): boolean {
  if (!existsSync(path) || !statSync(path).isFile()) return false;
  return readFileSync(path, 'utf8')
    .split('\n')
    .some((line) => pattern.test(line.replace(/(?:^|\s)#.*/, '')));
}

/** Paths are from `top`. */
export function ciFilesThatScan(top: string): string[] {
  const hasWorkflows = existsSync(join(top, WORKFLOWS, './'));
  const workflows = hasWorkflows ? readdirSync(join(top, WORKFLOWS)).map((name) => `${WORKFLOWS}/${name}`) : [];
  return [...workflows, '.gitlab-ci.yml', '.gitlab/secretscan.yml'].filter((file) =>
    fileMentions(join(top, file), /\bsecretscan(?:@|\.js\b|\.yml\b| .*\bscan\b| scan\b)/),
  );
}
