/** Looks for a call of secretscan in a project's own files. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const WORKFLOWS = '.github/workflows';

/** Comments do not count. `pattern` must match within one line. */
export function fileMentions(path: string, pattern: RegExp): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  return readFileSync(path, 'utf8')
    .split('\n')
    .some((line) => pattern.test(line.replace(/(?:^|\s)#.*/, '')));
}

/** Paths are from `top`. */
export function ciFilesThatScan(top: string): string[] {
  const hasWorkflows = statSync(join(top, WORKFLOWS), { throwIfNoEntry: false })?.isDirectory();
  const workflows = hasWorkflows ? readdirSync(join(top, WORKFLOWS)).map((name) => `${WORKFLOWS}/${name}`) : [];
  return [...workflows, '.gitlab-ci.yml', '.gitlab/secretscan.yml'].filter((file) =>
    fileMentions(join(top, file), /\bsecretscan(?:@|\.js\b|\.yml\b| .*\bscan\b| scan\b)/),
  );
}
