import { createHash } from 'node:crypto';

/** Of plain data. It is safe as a file's name. */
export const digestOf = (data: unknown): string =>
  createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, 32);
