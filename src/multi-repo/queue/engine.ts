/** Hands jobs to workers through BullMQ, which does the queueing, the retries and the recovery of stalled jobs. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import { masked } from '../../domain/masked.js';
import type { Fingerprinter } from '../../scanners/mask/fingerprint.js';
import { digestOf } from '../digest.js';
import type { Engine, Job, Outcome } from '../job/job.js';
import { maskError } from '../local-pool.js';
import { type Connected, connect, QUEUE_NAME } from './connect.js';
import { createSealer, type Sealer } from './sealed.js';

const POLL_MS = 100;
/** Long enough for a killed audit to come back for them. */
const KEPT = { age: 7 * 24 * 60 * 60 };
const JOB_OPTIONS = {
  attempts: 3,
  backoff: { type: 'exponential', delay: 1000 },
  removeOnComplete: KEPT,
  removeOnFail: KEPT,
  stackTraceLimit: 0,
};
const LOST: Outcome = { error: masked`its job is no longer in the queue, which may have been emptied` };
const UNREADABLE: Outcome = { error: masked`its result was not sealed with this audit's key` };

interface Waiting {
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: unknown) => void;
}

export class QueueEngine implements Engine {
  readonly capacity = 1000;
  readonly #connected: Connected;
  readonly #queue: Queue<string, string>;
  readonly #auditId: string;
  readonly #jobs: Sealer<Job>;
  readonly #outcomes: Sealer<Outcome>;
  readonly #waiting = new Map<string, Waiting>();
  #isPolling = false;

  private constructor(connected: Connected, auditId: string, keys: Fingerprinter) {
    const { bullmq, connection } = connected;
    this.#connected = connected;
    this.#queue = new bullmq.Queue(QUEUE_NAME, { connection, streams: { events: { maxLen: 100 } } });
    // The connection's own notice says enough.
    this.#queue.on('error', () => {});
    this.#auditId = auditId;
    this.#jobs = createSealer(keys, 'job');
    this.#outcomes = createSealer(keys, 'outcome');
  }

  /** `auditId` is the same when a killed audit is run again, and tells its jobs from other audits'. */
  static async open(
    address: string,
    auditId: string,
    keys: Fingerprinter,
    onNotice: (notice: string) => void,
  ): Promise<QueueEngine> {
    const engine = new QueueEngine(await connect(address, onNotice), auditId, keys);
    // Some hosted servers do not list their clients.
    if ((await engine.#queue.getWorkersCount().catch(() => 1)) === 0)
      onNotice("waiting for a worker; start one with 'secretscan worker --queue ...'");
    return engine;
  }

  async run(job: Job): Promise<Outcome> {
    const id = `job-${digestOf([this.#auditId, job.keyId, job.remote.name])}`;
    const left = (await this.#queue.getJob(id)) && (await this.#outcomeOf(id));
    // What a killed audit left in the queue counts once a worker has seen that nothing changed since.
    const stamp = left && 'result' in left && left.result.repository.complete ? left.result.stamp : undefined;
    const sealed = this.#jobs.seal(stamp ? { ...job, stamp, isRepeat: true } : job);
    await this.#queue.add('repository', sealed, { ...JOB_OPTIONS, jobId: id });
    const outcome = await this.#outcomeOf(id);
    return left && stamp && 'unchanged' in outcome ? left : outcome;
  }

  async close(): Promise<void> {
    this.#waiting.clear();
    await this.#queue.close();
    this.#connected.connection.disconnect();
  }

  #outcomeOf(id: string): Promise<Outcome> {
    const outcome = new Promise<Outcome>((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
    if (!this.#isPolling) void this.#poll();
    return outcome;
  }

  /** BullMQ's events would be quicker, but one that is missed, as while reconnecting, would be waited for forever. */
  async #poll(): Promise<void> {
    this.#isPolling = true;
    try {
      while (this.#waiting.size > 0) {
        await sleep(POLL_MS);
        const ids = [...this.#waiting.keys()];
        const unfinished = new Set(await this.#queue.getRanges(['waiting', 'active', 'delayed']));
        await Promise.all(ids.filter((id) => !unfinished.has(id)).map((id) => this.#collect(id)));
      }
    } catch (error) {
      for (const { reject } of this.#waiting.values()) reject(error);
      this.#waiting.clear();
    }
    this.#isPolling = false;
  }

  async #collect(id: string): Promise<void> {
    const state = await this.#queue.getJobState(id);
    if (state !== 'completed' && state !== 'failed' && state !== 'unknown') return;
    const job = state === 'unknown' ? undefined : await this.#queue.getJob(id);
    await this.#queue.remove(id);
    let outcome = LOST;
    if (job && state === 'failed') outcome = { error: maskError(job.failedReason) };
    else if (job) outcome = this.#outcomes.open(job.returnvalue) ?? UNREADABLE;
    this.#waiting.get(id)?.resolve(outcome);
    this.#waiting.delete(id);
  }
}
