/** The name of an image in a registry, as Docker reads it. */
import { SecretscanError } from '../../../../domain/errors.js';

export interface Reference {
  /** With its port. */
  readonly host: string;
  readonly repository: string;
  /** A tag or a digest. */
  readonly version: string;
}

export const DOCKER_HUB = 'registry-1.docker.io';
const REFERENCE =
  /^(?:(?<host>(?:localhost|\[[\da-f:]+\]|[\w-]+(?:\.[\w-]+)+)(?::\d+)?|[\w-]+:\d+)\/)?(?<path>[a-z\d][a-z\d._-]*(?:\/[a-z\d][a-z\d._-]*)*)(?::(?<tag>\w[\w.-]{0,127}))?(?:@(?<digest>sha256:[\da-f]{64}))?$/;

export function parseReference(text: string): Reference {
  const { host = 'docker.io', path, tag = 'latest', digest } = REFERENCE.exec(text)?.groups ?? {};
  // It is not repeated, since a mistyped one may hold a login.
  if (!path) throw new SecretscanError('usage', '--image takes a name such as registry.example.com/team/app:1.2');
  const isHub = host === 'docker.io' || host === 'index.docker.io';
  const repository = isHub && !path.includes('/') ? `library/${path}` : path;
  return { host: isHub ? DOCKER_HUB : host, repository, version: digest ?? tag };
}
