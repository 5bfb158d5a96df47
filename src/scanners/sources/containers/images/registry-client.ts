/** Makes requests to one repository of a registry, and logs in when the registry asks for it. */
import * as z from 'zod';
import { describeCause, SecretscanError } from '../../../../domain/errors.js';
import { parseJson } from '../../../../system/text.js';
import { findLogin } from './login.js';
import type { Reference } from './reference.js';

const ANSWER_TIMEOUT_MS = 60_000;
const tokenSchema = z.object({ token: z.string().optional(), access_token: z.string().optional() });

const isLoopback = ({ hostname }: URL): boolean => /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);

/** The time limit is on the start of the answer. A large layer may take as long as it needs. */
async function request(url: URL, init: RequestInit): Promise<Response> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(new Error('it did not answer in time')), ANSWER_TIMEOUT_MS);
  try {
    return await fetch(url, { ...init, signal: stop.signal });
  } catch (error) {
    const { cause } = error as Error;
    // An error with no cause may quote a header, and so a login.
    const why = cause ?? stop.signal.reason ?? 'the request is not valid';
    throw new SecretscanError('io', `cannot reach ${url.host}: ${describeCause(why).split('\n')[0]}`);
  } finally {
    clearTimeout(timer);
  }
}

export class RegistryClient {
  readonly #reference: Reference;
  readonly #base: URL;
  #authorization: string | undefined;
  #advice: string;

  constructor(reference: Reference) {
    this.#reference = reference;
    this.#base = new URL(`https://${reference.host}/v2/${reference.repository}/`);
    this.#advice = `check the image's name, and run 'docker login ${reference.host}'`;
  }

  /** `what` names it in an error. A redirect to another host, where layers often lie, is followed without the login. */
  async get(path: string, what: string, accept = '*/*'): Promise<Response> {
    const send = (): Promise<Response> =>
      request(new URL(path, this.#base), {
        headers: { accept, ...(this.#authorization && { authorization: this.#authorization }) },
      });
    let response = await send().catch((error) => {
      // As for Docker, only a registry on this machine may do without TLS.
      if (!isLoopback(this.#base) || this.#base.protocol === 'http:') throw error;
      this.#base.protocol = 'http:';
      return send();
    });
    if (response.status === 401) {
      await response.body?.cancel();
      this.#authorization = await this.#authorize(response.headers.get('www-authenticate') ?? '');
      response = await send();
    }
    if (response.ok) return response;
    await response.body?.cancel();
    const { status } = response;
    const problem = [401, 403].includes(status)
      ? `refused access to ${what}; ${this.#advice}`
      : status === 404
        ? `does not have ${what}`
        : `answered ${status} for ${what}`;
    throw new SecretscanError('io', `the registry ${this.#base.host} ${problem}`);
  }

  async #authorize(challenge: string): Promise<string | undefined> {
    const login = await findLogin(this.#reference.host, (helper) => {
      this.#advice = `Docker's settings name the program ${helper}, which is not on PATH`;
    });
    const basic = login && 'basic' in login ? `Basic ${login.basic}` : undefined;
    if (!/^bearer /i.test(challenge)) return basic;
    const field = (name: string): string => new RegExp(`\\b${name}="([^"]*)"`, 'i').exec(challenge)?.[1] ?? '';
    const realm = URL.parse(field('realm'));
    if (!realm || (realm.protocol !== 'https:' && !(isLoopback(realm) && isLoopback(this.#base)))) {
      throw new SecretscanError('io', `the registry ${this.#base.host} names a token service that does not use TLS`);
    }
    const query = { service: field('service'), scope: `repository:${this.#reference.repository}:pull` };
    let init: RequestInit = { headers: basic ? { authorization: basic } : {} };
    if (login && 'identityToken' in login) {
      const grant = { grant_type: 'refresh_token', refresh_token: login.identityToken, client_id: 'secretscan' };
      init = { method: 'POST', redirect: 'error', body: new URLSearchParams({ ...query, ...grant }) };
    } else for (const [name, value] of Object.entries(query)) realm.searchParams.set(name, value);
    const answer = tokenSchema.safeParse(parseJson(await (await request(realm, init)).text())).data;
    const token = answer?.token ?? answer?.access_token;
    return token && `Bearer ${token}`;
  }
}
