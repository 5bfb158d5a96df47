/** What the listings of all forges share. */
import ky, { type KyInstance } from 'ky';
import * as z from 'zod';

export interface ForgeApi {
  /** It does not end in `/`. */
  readonly url: string;
  readonly token: string | undefined;
  readonly onNotice: (notice: string) => void;
}

export interface Listed {
  readonly name: string;
  readonly cloneUrl: string;
  readonly webUrl: string | undefined;
  readonly isFork: boolean;
  readonly isArchived: boolean;
}

export const RETRIES = 5;
export const REQUEST_TIMEOUT_MS = 60_000;

/** Gitea describes a repository as GitHub does. */
export const githubListing = z.array(
  z
    .object({
      full_name: z.string(),
      clone_url: z.string(),
      html_url: z.string().optional(),
      fork: z.boolean().default(false),
      archived: z.boolean().default(false),
    })
    .transform(
      ({ full_name, clone_url, html_url, fork, archived }): Listed => ({
        name: full_name,
        cloneUrl: clone_url,
        webUrl: html_url,
        isFork: fork,
        isArchived: archived,
      }),
    ),
);

/** It waits for as long as `Retry-After` or `RateLimit-Reset` says, and backs off after a server's error. */
export function patientClient({ onNotice }: ForgeApi): KyInstance {
  return ky.create({
    timeout: REQUEST_TIMEOUT_MS,
    retry: { limit: RETRIES },
    hooks: {
      afterResponse: [
        (_request, _options, { status }) => {
          if (status === 429) onNotice("waiting for the forge's rate limit");
        },
      ],
    },
  });
}
