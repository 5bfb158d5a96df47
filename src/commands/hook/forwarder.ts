/** The global hooks that hand over to a repository's own. */
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** All of git's hooks but push-to-checkout, which changes what git does merely by being there. */
export const FORWARDED_HOOKS = `applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit
  prepare-commit-msg commit-msg post-commit pre-rebase post-checkout post-merge pre-push pre-receive update proc-receive
  post-receive post-update reference-transaction pre-auto-gc post-rewrite sendemail-validate post-index-change
  p4-changelist p4-prepare-changelist p4-post-changelist p4-pre-submit`.split(/\s+/);

const MARK = "# Written by secretscan: runs this repository's own hook, which core.hooksPath would hide.";

/** Some hooks run many times in one command, so git is asked for its folder only where that is not plain. */
export const forwarderOf = (name: string): string => `#!/bin/sh
${MARK}
folder=\${GIT_DIR:-.git}
if [ ! -d "$folder" ] || [ -f "$folder/commondir" ]; then folder=$(git rev-parse --git-common-dir 2>/dev/null); fi
if [ -n "$folder" ] && [ -x "$folder/hooks/${name}" ]; then exec "$folder/hooks/${name}" "$@"; fi
`;

/** Whether the folder holds our global hooks. */
export function isForwarding(folder: string): boolean {
  const path = join(folder, 'pre-push');
  return existsSync(path) && statSync(path).isFile() && readFileSync(path).includes(MARK);
}
