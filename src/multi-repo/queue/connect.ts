/** Loads BullMQ, which is optional and not bundled, and connects to Redis or Valkey. */
import type { Redis } from 'ioredis';
import { describeCause, errorCode, SecretscanError } from '../../domain/errors.js';

export const QUEUE_NAME = 'secretscan-audit';

export interface Connected {
  readonly bullmq: typeof import('bullmq');
  readonly connection: Redis;
}

const PATIENCE_MS = 15_000;

async function loadPackages(): Promise<[typeof import('bullmq'), { readonly Redis: typeof Redis }]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (error) {
    if (!errorCode(error)?.endsWith('MODULE_NOT_FOUND')) throw error;
    throw new SecretscanError(
      'config',
      '--queue needs the optional packages bullmq and ioredis. Install them beside secretscan: npm install bullmq ioredis',
    );
  }
}

/** A server that cannot be reached at the start is an error. One that is lost later is waited for. */
export async function connect(address: string, onNotice: (notice: string) => void): Promise<Connected> {
  const url = URL.parse(address);
  if (!url || !/^rediss?:$/.test(url.protocol) || url.hostname === '')
    throw new SecretscanError('usage', '--queue takes an address such as redis://host:6379 or rediss://host');
  const [bullmq, { Redis }] = await loadPackages();
  const password = process.env.SECRETSCAN_QUEUE_PASSWORD?.trim();
  if (password) url.password = encodeURIComponent(password);
  const connection = new Redis(url.href, { lazyConnect: true, maxRetriesPerRequest: null });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error('it does not answer')), PATIENCE_MS);
      connection.on('error', reject).connect().then(resolve, reject);
    });
  } catch (error) {
    connection.disconnect();
    const cause = describeCause(error) || errorCode(error);
    throw new SecretscanError('io', `cannot reach the queue at ${url.host}: ${cause}`);
  } finally {
    clearTimeout(timer);
  }
  const sayWhenLost = (): unknown =>
    connection.once('reconnecting', () => onNotice(`lost the queue at ${url.host}; trying again`));
  sayWhenLost();
  connection.on('ready', sayWhenLost);
  return { bullmq, connection };
}
