/** What the client needs of a backend. A backend sends one request once: retries, deadlines and budgets are not its job. */

/** Of a whole HTTP body, or of all that `claude` prints. */
export const MAX_REPLY_BYTES = 1024 * 1024;
export const MAX_TIMEOUT_MS = 24 * 60 * 60 * 1000;

/** Sent when the user names no model. A server that holds one model takes any name. */
export const ANY_MODEL = 'default';

export interface ModelRequest {
  /** Names the task in a dump. */
  readonly task: string;
  readonly model: string;
  readonly system: string;
  readonly user: string;
  /** JSON Schema, draft 7. */
  readonly schema: Record<string, unknown>;
}

export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly costUsd: number | undefined;
}

export interface ModelBackend {
  /** The request exactly as `send` puts it on the wire, without any key. */
  serialise(request: ModelRequest): string;
  /** The name that is sent for `model`, if the server has said that it goes by another. */
  nameOf?(model: string): string;
  /** Resolves to the model's text, or rejects with a `CallFailure`. A failed call may be billed, hence `onUsage`. */
  send(request: ModelRequest, signal: AbortSignal, onUsage: (usage: Usage) => void): Promise<string>;
}

/**
 * - `unusable`: the model answered badly, and may do better if told how.
 * - `transient`: it did not answer, and may after a wait.
 * - `adjusted`: it was refused, and the backend will word it differently from now on.
 * - `refused`: the same request would fail again.
 * - `unavailable`: no request can succeed, as with a wrong key.
 */
export type FailureKind = 'unusable' | 'transient' | 'adjusted' | 'refused' | 'unavailable';

/** Its message may hold a server's words, so it is masked before it is shown. */
export class CallFailure extends Error {
  readonly kind: FailureKind;
  readonly retryAfterMs: number | undefined;

  constructor(kind: FailureKind, message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

export const tooLarge = (): CallFailure =>
  new CallFailure('unusable', `the reply was larger than the limit of ${MAX_REPLY_BYTES} bytes`);

export function kindOfStatus(status: number): FailureKind {
  if (status === 401) return 'unavailable';
  return status >= 500 || [408, 409, 429].includes(status) ? 'transient' : 'refused';
}
