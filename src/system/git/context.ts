/** Which repository git is asked about. Its environment is chosen here: an inherited `GIT_DIR` would override the target. */
import { devNull } from 'node:os';

/** Plain data, so that it can be sent to a worker. */
export interface GitContext {
  /** Git runs here, and finds the repository from here. */
  readonly folder: string;
  /** Only for the repository whose hook we run in: what git told the hook, such as which index is being committed. */
  readonly hookVariables?: Readonly<Record<string, string>>;
}

/** They say where the index and the objects are. A pre-receive hook sees a push only through them. */
export const CONTENT_VARIABLES = [
  'GIT_INDEX_FILE',
  'GIT_OBJECT_DIRECTORY',
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
  'GIT_QUARANTINE_PATH',
];

/** Each points git at another repository, or changes what it sees of one. */
const NOT_INHERITED = new Set([
  ...CONTENT_VARIABLES,
  'GIT_DIR',
  'GIT_WORK_TREE',
  'GIT_IMPLICIT_WORK_TREE',
  'GIT_COMMON_DIR',
  'GIT_PREFIX',
  'GIT_CONFIG',
  'GIT_NAMESPACE',
  'GIT_SHALLOW_FILE',
  'GIT_LITERAL_PATHSPECS',
  'GIT_GLOB_PATHSPECS',
  'GIT_NOGLOB_PATHSPECS',
  'GIT_ICASE_PATHSPECS',
]);

const FIXED = {
  LC_ALL: 'C',
  // A push sends the real objects, whatever `git replace` or a graft shows in their place.
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_GRAFT_FILE: `${devNull}/none`,
  // A partial clone must not reach for the network, nor anything ask for a password.
  GIT_NO_LAZY_FETCH: '1',
  GIT_TERMINAL_PROMPT: '0',
  GIT_OPTIONAL_LOCKS: '0',
  // Else `rev-list` and `diff-tree` write to the pipe once for each commit.
  GIT_FLUSH: '0',
};

/** A repository's config can name a file-system monitor, which git would run. */
export const GIT_CONFIG = 'core.fsmonitor=false';

export function gitEnvironment({ hookVariables }: GitContext): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.has(name));
  return { ...Object.fromEntries(inherited), ...FIXED, ...hookVariables };
}
