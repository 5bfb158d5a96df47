import { Groups } from '@gitbeaker/core';
import { createRequesterFn, type RequestOptions } from '@gitbeaker/requester-utils';
import * as z from 'zod';
import { type ForgeApi, type Listed, patientClient } from './forge-api.js';

const listing = z.array(
  z
    .object({
      path_with_namespace: z.string(),
      http_url_to_repo: z.string(),
      web_url: z.string().optional(),
      forked_from_project: z.unknown().optional(),
      archived: z.boolean().default(false),
    })
    .transform(
      (project): Listed => ({
        name: project.path_with_namespace,
        cloneUrl: project.http_url_to_repo,
        webUrl: project.web_url,
        isFork: Boolean(project.forked_from_project),
        isArchived: project.archived,
      }),
    ),
);

/** With those of its subgroups, and without other groups' projects that are shared with it. */
export async function listRepositories(group: string, api: ForgeApi): Promise<Listed[]> {
  const client = patientClient(api);
  // Gitbeaker's own transport disregards `Retry-After`, and gives up on a rate limit within a second.
  const requesterFn = createRequesterFn(
    async (_, options) => options,
    async (endpoint, options) => {
      const { prefixUrl, searchParams, headers } = options as RequestOptions;
      const response = await client.get(endpoint, { prefixUrl, searchParams, headers });
      return { body: await response.json(), headers: Object.fromEntries(response.headers), status: response.status };
    },
  );
  // As a bearer token, it is dropped if a redirect leads to another host. A `PRIVATE-TOKEN` header would not be.
  const groups = new Groups({ host: api.url.replace(/\/api\/v4$/, ''), oauthToken: api.token, requesterFn });
  const query = { includeSubgroups: true, withShared: false, orderBy: 'id', sort: 'asc', perPage: 100 } as const;
  return listing.parse(await groups.allProjects(group, query));
}
