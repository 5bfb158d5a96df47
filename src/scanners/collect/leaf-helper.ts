/**
 * One thread unpacks a container. Once that proves long, it hands leaves to a worker thread whenever that has room.
 * A second worker would take a large image past 400 MB of memory.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { tuneCompilerForLongScan } from '../../system/compiler.js';
import type { LeafJob, LeafResult } from './leaf-search.js';

/** Gives a new worker if there is a core to spare. Whoever started it also ends it. */
export type StartHelper = () => Worker | undefined;

/** A worker needs to start and to warm up, so less than this is searched sooner without one. */
const WORTH_A_WORKER_BYTES = 8 * 1024 * 1024;
/** Reading from the disk never waits, so messages go out and come in only at a pause, after this much. */
const BYTES_PER_TURN = 256 * 1024;
const MAX_OWED_BYTES = 8 * BYTES_PER_TURN;
/** Even an empty leaf costs a search. */
const BYTES_PER_LEAF = 1024;

const weightOf = ({ bytes }: LeafJob): number => bytes.length + BYTES_PER_LEAF;

interface Owed {
  readonly weight: number;
  readonly resolve: (result: LeafResult) => void;
  readonly reject: (error: unknown) => void;
}

/** The leaves that are on their way to the worker, or back. */
class Channel {
  readonly #worker: Worker;
  /** In the order in which the worker answers. */
  readonly #owed: Owed[] = [];
  #unsent: LeafJob[] = [];
  /** In bytes. It has none until the worker is ready. */
  room = 0;

  constructor(worker: Worker) {
    this.#worker = worker;
    worker.on('message', (message: 'ready' | LeafResult[]) => {
      if (message === 'ready') this.room = MAX_OWED_BYTES;
      else for (const result of message) this.#deliver(result);
    });
    worker.on('error', (error) => {
      this.room = 0;
      for (const { reject } of this.#owed.splice(0)) reject(error);
    });
  }

  search(job: LeafJob): Promise<LeafResult> {
    if (this.#unsent.length === 0) setImmediate(() => this.#send());
    // A view would be sent with all of the buffer that it lies in.
    this.#unsent.push({ ...job, bytes: new Uint8Array(job.bytes) });
    this.room -= weightOf(job);
    return new Promise((resolve, reject) => this.#owed.push({ weight: weightOf(job), resolve, reject }));
  }

  #send(): void {
    const leaves = this.#unsent;
    this.#unsent = [];
    this.#worker.postMessage(
      { leaves },
      leaves.map(({ bytes }) => bytes.buffer as ArrayBuffer),
    );
  }

  #deliver(result: LeafResult): void {
    const { weight, resolve } = this.#owed.shift() as Owed;
    this.room += weight;
    resolve(result);
  }
}

export class LeafHelper {
  #start: StartHelper | undefined;
  #channel: Channel | undefined;
  #offered = 0;
  #pauseAt = 0;

  constructor(start: StartHelper) {
    this.#start = start;
  }

  /** Resolves to nothing if the worker has no room, and the caller must search the leaf itself. */
  async offer(job: LeafJob): Promise<{ later: Promise<LeafResult> } | undefined> {
    this.#offered += weightOf(job);
    if (this.#offered >= BYTES_PER_TURN) tuneCompilerForLongScan();
    if (this.#offered < WORTH_A_WORKER_BYTES) return undefined;
    const worker = this.#start?.();
    this.#start = undefined;
    if (worker) this.#channel = new Channel(worker);
    if (!this.#channel) return undefined;
    if (this.#offered >= this.#pauseAt) {
      this.#pauseAt = this.#offered + BYTES_PER_TURN;
      await nextTurn();
    }
    return this.#channel.room > 0 ? { later: this.#channel.search(job) } : undefined;
  }
}
