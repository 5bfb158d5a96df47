/** The login that `docker login` stored for a registry. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import * as z from 'zod';
import { SecretscanError } from '../../../../domain/errors.js';
import { findProgram } from '../../../../system/find-program.js';
import { parseJson, readTextFile } from '../../../../system/text.js';
import { DOCKER_HUB } from './reference.js';

/** `basic` is `user:password` in base64. An identity token is traded for access at the registry's token service. */
export type Login = { readonly basic: string } | { readonly identityToken: string };

const HUB_KEY = 'https://index.docker.io/v1/';
const HELPER_TIMEOUT_MS = 60_000;
const text = z.string().optional();
const configSchema = z.object({
  auths: z
    .record(z.string(), z.object({ auth: text, username: text, password: text, identitytoken: text }))
    .default({}),
  credHelpers: z.record(z.string(), z.string()).default({}),
  credsStore: text,
});
const answerSchema = z.object({ Username: z.string(), Secret: z.string() });

const basic = (user: string, password: string): Login => ({
  basic: Buffer.from(`${user}:${password}`).toString('base64'),
});
const hostOf = (key: string): string => key.replace(/^https?:\/\/|\/.*$/g, '');

/** A helper that has no login for the host fails, which is no error. */
async function askHelper(name: string, key: string, onMissing: (name: string) => void): Promise<Login | undefined> {
  const program = findProgram(`docker-credential-${name}`);
  if (!program) return void onMissing(`docker-credential-${name}`);
  const { stdout } = await execa(program, ['get'], { input: key, reject: false, timeout: HELPER_TIMEOUT_MS });
  const answer = answerSchema.safeParse(parseJson(stdout)).data;
  if (answer?.Username === '<token>') return { identityToken: answer.Secret };
  return answer && basic(answer.Username, answer.Secret);
}

/** `onMissing` is told of a credential helper that is not installed. A public image needs none. */
export async function findLogin(host: string, onMissing: (helper: string) => void): Promise<Login | undefined> {
  const path = join(process.env.DOCKER_CONFIG || join(homedir(), '.docker'), 'config.json');
  if (!existsSync(path)) return undefined;
  const config = configSchema.safeParse(parseJson(readTextFile(path, "Docker's settings"))).data;
  if (!config) throw new SecretscanError('config', `Docker's settings in ${path} are not valid`);
  const key = host === DOCKER_HUB ? HUB_KEY : host;
  const entryIn = <T>(entries: Record<string, T>): T | undefined =>
    Object.entries(entries).find(([name]) => hostOf(name) === hostOf(key))?.[1];
  const helper = entryIn(config.credHelpers) ?? config.credsStore;
  const fromHelper = helper ? await askHelper(helper, key, onMissing) : undefined;
  const { auth, username, password, identitytoken } = entryIn(config.auths) ?? {};
  if (fromHelper) return fromHelper;
  if (identitytoken) return { identityToken: identitytoken };
  if (auth) return { basic: auth };
  return username && password ? basic(username, password) : undefined;
}
