/** What all backends share: one pool, one budget, deadlines, retries and the count of what was spent. */
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { SecretscanError } from '../domain/errors.js';
import { CallFailure, type ModelBackend, type ModelRequest, type Usage } from './backend.js';
import type { Dump } from './dump.js';

const FIRST_WAIT_MS = 500;
const MAX_WAIT_MS = 20_000;
const MAX_SILENCE_MS = 30_000;

export interface ClientSettings {
  readonly retries: number;
  readonly timeoutMs: number;
  readonly concurrency: number;
  readonly maxCalls: number;
  /** The user named this backend, so it is an error if it cannot start. */
  readonly isRequired: boolean;
  readonly dump?: Dump;
  readonly onNotice: (notice: string) => void;
}

/** One question, over as many tries as it takes. */
export interface Exchange {
  readonly model: string;
  /** `complaint` says what was wrong with the last reply. */
  request(complaint: string | undefined): Omit<ModelRequest, 'model'>;
  /** Takes what it can from a reply, and returns what was wrong with it. */
  read(reply: string): string | undefined;
}

export const BUDGET_SPENT = 'the budget of --max-calls was spent';

export function waitBeforeRetry(retry: number, retryAfterMs = 0): number {
  return Math.min(MAX_WAIT_MS, Math.max(retryAfterMs, FIRST_WAIT_MS * 2 ** retry * (1 + Math.random() / 4)));
}

export class ModelClient {
  readonly spent = { calls: 0, inputTokens: 0, outputTokens: 0, costUsd: undefined as number | undefined };
  readonly #backend: ModelBackend;
  readonly #settings: ClientSettings;
  readonly #pool: LimitFunction;
  readonly #stop = new AbortController();
  readonly #replies = new Map<string, number>();
  /** Why a model is asked no more. */
  readonly #givenUp = new Map<string, string>();
  readonly #underWay = new Set<Promise<unknown>>();
  #cannotStart: string | undefined;
  #budget: number;
  #spokeAt = Date.now();

  constructor(backend: ModelBackend, settings: ClientSettings) {
    this.#backend = backend;
    this.#settings = settings;
    this.#pool = pLimit(settings.concurrency);
    this.#budget = settings.maxCalls;
    setMaxListeners(0, this.#stop.signal);
  }

  get budget(): number {
    return this.#budget;
  }

  /** Why a backend that nobody asked for turned out to be of no use, if it did. */
  get cannotStart(): string | undefined {
    return this.#cannotStart;
  }

  nameOf(model: string): string {
    return this.#backend.nameOf?.(model) ?? model;
  }

  /** Calls that the cache saved are charged too, so that a re-run reviews the same secrets and no more. */
  charge(calls: number): void {
    this.#budget -= calls;
  }

  /** Resolves to why there was no usable reply, or to nothing if there was. A rejection ends every other exchange. */
  converse(exchange: Exchange): Promise<string | undefined> {
    return this.#pool(() =>
      this.#tryUntilUsable(exchange).catch((error) => {
        this.#stop.abort(error);
        throw this.#stop.signal.reason;
      }),
    );
  }

  async #tryUntilUsable(exchange: Exchange): Promise<string | undefined> {
    const { model } = exchange;
    const repliesBefore = this.#replies.get(model);
    let complaint: string | undefined;
    for (let retry = 0; ; retry++) {
      this.#stop.signal.throwIfAborted();
      if (this.#cannotStart !== undefined) return this.#cannotStart;
      if (this.#givenUp.has(model)) return this.#givenUp.get(model);
      if (this.#budget <= 0) return BUDGET_SPENT;
      const call = this.#try(exchange, complaint);
      this.#underWay.add(call);
      const failure = await call.finally(() => this.#underWay.delete(call));
      if (!failure) return undefined;
      const { kind, message, retryAfterMs } = failure;
      if (kind === 'adjusted') {
        retry--;
        continue;
      }
      // A refusal may be of this request alone, which an answer to any other would show.
      if (kind === 'refused' && !this.#hasAnswered) await Promise.allSettled(this.#underWay);
      if ((kind === 'unavailable' || kind === 'refused') && !this.#hasAnswered) this.#failToStart(message);
      if (kind === 'unavailable' || kind === 'refused' || retry >= this.#settings.retries) {
        // Without this, a server that hangs would cost every question its full deadline, several times over.
        const isDown = kind === 'transient' && this.#replies.get(model) === repliesBefore;
        if (isDown || kind === 'unavailable') this.#givenUp.set(model, message);
        return message;
      }
      if (kind === 'unusable') complaint = message;
      else await sleep(waitBeforeRetry(retry, retryAfterMs), undefined, { signal: this.#stop.signal });
    }
  }

  get #hasAnswered(): boolean {
    return this.#replies.size > 0;
  }

  #failToStart(cause: string): void {
    if (this.#settings.isRequired) throw new SecretscanError('backend', `the backend cannot start: ${cause}`);
    if (this.#cannotStart === undefined) this.#settings.onNotice(`reviewing offline, since ${cause}`);
    this.#cannotStart ??= cause;
  }

  async #try(exchange: Exchange, complaint: string | undefined): Promise<CallFailure | undefined> {
    const { timeoutMs, dump } = this.#settings;
    const request = { ...exchange.request(complaint), model: exchange.model };
    this.#budget--;
    this.spent.calls++;
    dump?.(this.spent.calls, request.task, this.#backend.serialise(request));
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeoutMs);
    const ticker = setInterval(() => this.#breakSilence(), 1000);
    try {
      const signal = AbortSignal.any([deadline.signal, this.#stop.signal]);
      const reply = await this.#backend.send(request, signal, (usage) => this.#count(usage));
      this.#replies.set(request.model, (this.#replies.get(request.model) ?? 0) + 1);
      const flaw = exchange.read(reply);
      return flaw === undefined ? undefined : new CallFailure('unusable', flaw);
    } catch (error) {
      if (deadline.signal.aborted)
        return new CallFailure('transient', `no whole reply came within ${timeoutMs / 1000} s (--model-timeout)`);
      if (error instanceof CallFailure) return error;
      throw error;
    } finally {
      clearTimeout(timer);
      clearInterval(ticker);
    }
  }

  /** A slow model must not look like a hung push. */
  #breakSilence(): void {
    if (Date.now() - this.#spokeAt < MAX_SILENCE_MS) return;
    this.#spokeAt = Date.now();
    this.#settings.onNotice(`waiting for the model, at call ${this.spent.calls}`);
  }

  #count({ inputTokens, outputTokens, costUsd }: Usage): void {
    this.spent.inputTokens += inputTokens;
    this.spent.outputTokens += outputTokens;
    if (costUsd !== undefined) this.spent.costUsd = Number(((this.spent.costUsd ?? 0) + costUsd).toFixed(9));
  }
}
