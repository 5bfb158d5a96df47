/** A repository to audit, and the token that opens it. */
import type { Forge } from '../../domain/audit.js';
import { SecretscanError } from '../../domain/errors.js';
import type { RemotePage } from '../../system/git/remote.js';

/** Nothing in it is masked yet. It holds no credential. */
export interface Remote {
  /** What it may be called, from the shortest name to the most exact. */
  readonly names: readonly string[];
  /** A URL or an absolute path. */
  readonly url: string;
  readonly web?: RemotePage | undefined;
  /** The forge whose token is sent to the URL. */
  readonly tokenOf?: Forge | undefined;
}

export const TOKEN_VARIABLES: Readonly<Record<Forge, readonly string[]>> = {
  github: ['GITHUB_TOKEN', 'GH_TOKEN'],
  gitlab: ['GITLAB_TOKEN'],
  gitea: ['GITEA_TOKEN'],
};

/** Space around it is dropped, since a token that was read from a file ends in a line break. */
export function tokenFor(forge: Forge): string | undefined {
  const variable = TOKEN_VARIABLES[forge].find((name) => process.env[name]?.trim());
  const token = variable && process.env[variable]?.trim();
  // The error that `fetch` gives for such a header would quote it.
  if (token && !/^[!-~]+$/.test(token))
    throw new SecretscanError('config', `${variable} holds a space or another character that no token has`);
  return token;
}
