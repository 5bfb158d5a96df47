/** What passes between the pool and a worker. A worker says `READY` once, and then answers each task once. */
import { GuardError } from '../failure.js';
import { isRecord } from '../values/options.js';
import type { Settings } from './config.js';
import type { Finding } from './evaluation.js';
import type { Payload } from './normalize.js';

export const READY = 'ready';

export interface Task {
  readonly payload: Payload;
  readonly settings: Settings;
}

export type Reply = { readonly findings: Finding[] } | { readonly failure: GuardError['code'] };

/** The outcome that a reply stands for, or nothing if it is no reply. */
export function readReply(reply: unknown): Finding[] | GuardError | undefined {
  if (!isRecord(reply)) return undefined;
  const { findings, failure } = reply;
  if (failure === 'payload_too_large' || failure === 'runtime_error') return new GuardError(failure, failure);
  return Array.isArray(findings) && findings.every((item) => typeof item?.type === 'string') ? findings : undefined;
}
