import { shellWord } from '../../report/escape.js';
/** The lines that we put in a git hook, and the editing of a hook's text. */

export const HOOKS = ['pre-push', 'pre-commit'] as const;
export const SERVER_HOOK = 'pre-receive';
export type Hook = (typeof HOOKS)[number] | typeof SERVER_HOOK;

/** The Node that runs secretscan now, its entry file, and the flags to run it with. */
export interface Launcher {
  readonly node: string;
  readonly script: string;
  readonly flags: readonly string[];
}

const BEGIN = '# secretscan begin: "secretscan hook uninstall" removes the lines from here to "secretscan end".';
const END = '# secretscan end';
const BLOCK = /^# secretscan begin\b[\s\S]*?^# secretscan end\r?(?:\n|$)/m;
const SHELL_SHEBANG = /^#! ?(?:\S*\/env +)?(?:\S*\/)?(?:ba|da|z|k)?sh(?: +-\w+)*[ \t]*\n/;

export const EMPTY_HOOK = '#!/bin/sh\n';
export const KEPT_SUFFIX = '.before-secretscan';

/**
 * Git writes to a pre-push or pre-receive hook once, so what it wrote is played back for the rest of the hook. Only builtins read it:
 * with `cat` missing from PATH, every push would look empty.
 */
function callOf(hook: Hook, flags: readonly string[]): string {
  const run = ['secretscan_run', hook, ...flags].map(shellWord).join(' ');
  if (hook === 'pre-commit') return `${run} || exit`;
  return `secretscan_refs=$(while IFS= read -r line || [ -n "$line" ]; do printf '%s\\n' "$line"; done)
printf '%s\\n' "$secretscan_refs" | ${run} -- "$@" || exit
if [ -n "$secretscan_refs" ]; then
  exec <<SECRETSCAN_REFS
$secretscan_refs
SECRETSCAN_REFS
fi`;
}

/** Editors start git with a bare PATH, so full paths come first. PATH serves once they are gone, or for a teammate. */
function blockFor(hook: Hook, launcher: Launcher): string {
  const [node, script] = [launcher.node, launcher.script].map(shellWord);
  // Whoever pushes reads what a server's hook prints, and must not learn its path.
  const file = hook === SERVER_HOOK ? "the server's hook" : '$0';
  return `${BEGIN}
secretscan_run() {
  if [ -f ${script} ] && [ -x ${node} ]; then
    ${node} ${script} "$@"
  elif command -v secretscan >/dev/null; then
    secretscan "$@"
  else
    echo "secretscan: not found, so nothing was scanned. Install it again, or take its lines out of ${file}" >&2
    return 4
  fi
}
${callOf(hook, launcher.flags)}
${END}
`;
}

/** The last line of a hook of ours that stands in for one which is not a shell script. */
export function callOfKept(hook: Hook): string {
  const kept = `"\${0%/*}/${hook}${KEPT_SUFFIX}"`;
  return `if [ -x ${kept} ]; then exec ${kept} "$@"; fi\n`;
}

export const hasBlock = (text: string): boolean => BLOCK.test(text);
export const isShellScript = (text: string): boolean => SHELL_SHEBANG.test(text);
export const withoutBlock = (text: string): string => text.replace(BLOCK, '');

/** Our lines go first, since a hook may end in `exec` or `exit`. Lines that are there already stay where they are. */
export function withBlock(text: string, hook: Hook, launcher: Launcher): string {
  const block = blockFor(hook, launcher);
  return hasBlock(text) ? text.replace(BLOCK, () => block) : text.replace(SHELL_SHEBANG, (shebang) => shebang + block);
}

const wordsOf = (line: string): string[] =>
  (line.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? []).map((word) => word.replace(/'([^']*)'|\\(')/g, '$1$2'));

/** What our lines in a hook run, if it has them. */
export function launcherIn(text: string): Launcher | undefined {
  const block = BLOCK.exec(text)?.[0];
  if (block === undefined) return undefined;
  const [node = '', script = ''] = wordsOf(/^ {4}(.*) "\$@"$/m.exec(block)?.[1] ?? '');
  return { node, script, flags: wordsOf(/secretscan_run pre-\w+(.*?)(?: -- "\$@")? \|\| exit/.exec(block)?.[1] ?? '') };
}
