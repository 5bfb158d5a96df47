/** Runs git against a remote. A token reaches git through its environment, and is in no argument, URL or file. */
import { Readable } from 'node:stream';
import type { Forge } from '../../domain/audit.js';
import { describeCause, SecretscanError } from '../../domain/errors.js';
import { HIDDEN } from '../../domain/spans.js';
import { gitClient } from '../../system/git/client.js';
import { onShutdown } from '../../system/shutdown.js';
import { TimeLimitError, timerDelayOf } from '../../system/task-process.js';
import { tokenFor } from '../sources/remote.js';
import type { Job } from './job.js';

const USER_NAMES: Readonly<Record<Forge, string>> = { github: 'x-access-token', gitlab: 'oauth2', gitea: 'oauth2' };

const CONFIG = [
  // Loose objects are slow to write and to read.
  'fetch.unpackLimit=1',
  // A collection that ran on in the background would delete packs under the scan.
  'gc.autoDetach=false',
];

/** They follow any that the user's environment has. */
function configVariables(entries: readonly (readonly [string, string])[]): Record<string, string> {
  const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const variables = entries.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return { ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(first + entries.length) };
}

function credentialFor({ url, tokenOf }: Job['remote']): { env?: Record<string, string>; forms: string[] } {
  const token = tokenOf && /^https?:\/\//.test(url) && tokenFor(tokenOf);
  if (!token) return { forms: [] };
  const encoded = Buffer.from(`${USER_NAMES[tokenOf]}:${token}`).toString('base64');
  const env = configVariables([
    [`http.${new URL(url).origin}/.extraHeader`, `Authorization: Basic ${encoded}`],
    // Git would go on sending the header to whichever host a redirect names.
    ['http.followRedirects', 'false'],
  ]);
  return { env, forms: [encoded, token] };
}

function causeOf(error: unknown, hidden: readonly string[]): string {
  const output = hidden.reduce((text, form) => text.replaceAll(form, HIDDEN), describeCause(error));
  if (/could not read (?:Username|Password)/.test(output)) return 'the server wants a token, or refused the one given';
  return /^(?:fatal|error|ssh): (.*)/m.exec(output)?.[1] ?? output.trim().split('\n', 1).join('');
}

export async function runGit(folder: string, args: readonly string[], { remote, timeout }: Job): Promise<string> {
  const { env, forms } = credentialFor(remote);
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timerDelayOf(timeout));
  const withdraw = onShutdown(() => controller.abort());
  try {
    const client = await gitClient(
      { folder },
      {
        // Git's helper for HTTP outlives a git that is killed, so it must give up by itself.
        env: { GIT_HTTP_LOW_SPEED_LIMIT: '1', GIT_HTTP_LOW_SPEED_TIME: String(timeout + 1), ...env },
        abort: controller.signal,
        config: CONFIG,
        allowConfig: CONFIG.map((entry) => entry.replace(/=.*/, '')),
        // Otherwise a git that was killed, and so printed nothing, would pass for one that succeeded.
        errors: (error, { exitCode }) => error ?? (exitCode === 0 ? undefined : new Error('it was ended')),
      },
    );
    // Such a helper, or ssh, would keep us waiting on the pipes.
    client.outputHandler((_, ...pipes) => {
      controller.signal.addEventListener('abort', () => {
        for (const pipe of pipes) if (pipe instanceof Readable) pipe.destroy();
      });
    });
    return await client.raw([...args]);
  } catch (error) {
    if (controller.signal.aborted) throw new TimeLimitError(`git ${args[0]}`, timeout);
    throw new SecretscanError('git', `git ${args[0]} failed: ${causeOf(error, forms)}`);
  } finally {
    clearTimeout(timer);
    withdraw();
  }
}
