/**
 * The `fetch` that the `openai` package is given. Left alone, the package takes headers from the environment, follows
 * redirects and reads a body of any size, and Node's own `fetch` gives up on a slow local model after five minutes.
 */
import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { MAX_REPLY_BYTES, tooLarge } from './backend.js';

export function createTransport(key: string | undefined): typeof fetch {
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'secretscan',
    ...(key && { authorization: `Bearer ${key}` }),
  };
  return async (address, init) => {
    const url = String(address);
    const send = url.startsWith('https:') ? httpsRequest : httpRequest;
    const request = send(url, { method: init?.method, headers, signal: init?.signal ?? undefined }).end(init?.body);
    // Once the response has begun, reading it throws the same error.
    request.on('error', () => {});
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    const pieces: Buffer[] = [];
    let size = 0;
    for await (const piece of response) {
      size += piece.length;
      if (size > MAX_REPLY_BYTES) throw tooLarge();
      pieces.push(piece);
    }
    const {
      statusCode: status,
      headers: { 'retry-after': wait = '' },
    } = response;
    return new Response(size > 0 ? Buffer.concat(pieces) : null, { status, headers: { 'retry-after': wait } });
  };
}
