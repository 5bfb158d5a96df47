/** Streams objects from one long-lived `git cat-file --batch`. Requests are pipelined, and no large object is held whole. */

import { SecretscanError } from '../../domain/errors.js';
import type { GitContext } from './context.js';
import { type GitProcess, startGit } from './run.js';

export interface ObjectHeader {
  readonly type: string;
  readonly size: number;
}

/** Gets an object's bytes in order, at least once. A piece is valid only during the call. */
export type PieceSink = (piece: Buffer, isLast: boolean, header: ObjectHeader) => void;

/** An object up to this size comes in one piece, which spares its reader a buffer of its own for each. */
const MAX_JOINED_BYTES = 1024 * 1024;

/** Splits the output of `cat-file --batch`, however it is cut into reads. */
export class BatchParser {
  readonly #onPiece: PieceSink;
  readonly #onEnd: (header: ObjectHeader | undefined) => void;
  #line = '';
  #header: ObjectHeader | undefined;
  #remaining = 0;
  #joined: Buffer | undefined;

  /** `onEnd` gets no header for an object that is missing. */
  constructor(onPiece: PieceSink, onEnd: (header: ObjectHeader | undefined) => void) {
    this.#onPiece = onPiece;
    this.#onEnd = onEnd;
  }

  push(data: Buffer): void {
    for (let at = 0; at < data.length; ) {
      if (this.#header && this.#remaining > 0) {
        const piece = data.subarray(at, at + this.#remaining);
        at += piece.length;
        this.#take(piece, this.#header);
      } else if (this.#header) {
        const header = this.#header;
        this.#header = undefined;
        if (header.size === 0) this.#onPiece(data.subarray(0, 0), true, header);
        this.#onEnd(header);
        at++;
      } else at = this.#readHeader(data, at);
    }
  }

  #take(piece: Buffer, header: ObjectHeader): void {
    const { size } = header;
    this.#remaining -= piece.length;
    if (piece.length === size || size > MAX_JOINED_BYTES) {
      this.#onPiece(piece, this.#remaining === 0, header);
      return;
    }
    this.#joined ??= Buffer.allocUnsafe(MAX_JOINED_BYTES);
    this.#joined.set(piece, size - this.#remaining - piece.length);
    if (this.#remaining === 0) this.#onPiece(this.#joined.subarray(0, size), true, header);
  }

  #readHeader(data: Buffer, from: number): number {
    const newline = data.indexOf(0x0a, from);
    this.#line += data.toString('latin1', from, newline < 0 ? data.length : newline);
    if (newline < 0) return data.length;
    const [, type, size] = /^\S+ (\w+) (\d+)$/.exec(this.#line) ?? [];
    this.#line = '';
    if (type === undefined) this.#onEnd(undefined);
    else {
      this.#header = { type, size: Number(size) };
      this.#remaining = this.#header.size;
    }
    return newline + 1;
  }
}

interface Request {
  readonly name: string;
  readonly sink: PieceSink;
  readonly resolve: (header: ObjectHeader | undefined) => void;
  readonly reject: (error: unknown) => void;
}

export class ObjectReader {
  readonly #context: GitContext;
  #git: GitProcess | undefined;
  #requests: Request[] = [];
  /** Names that are asked for in one turn go in one write. */
  #unsent = '';

  constructor(context: GitContext) {
    this.#context = context;
  }

  /** Resolves to `undefined` when the repository lacks the object or git cannot unpack it. */
  read(name: string, sink: PieceSink): Promise<ObjectHeader | undefined> {
    return new Promise((resolve, reject) => this.#send({ name, sink, resolve, reject }));
  }

  close(): void {
    this.#flush();
    this.#git?.child.stdin.end();
  }

  #send(request: Request): void {
    this.#git ??= this.#start();
    if (this.#unsent === '') process.nextTick(() => this.#flush());
    this.#requests.push(request);
    this.#unsent += `${request.name}\n`;
  }

  #flush(): void {
    if (this.#unsent !== '') this.#git?.child.stdin.write(this.#unsent);
    this.#unsent = '';
  }

  #start(): GitProcess {
    const git = startGit(this.#context, ['cat-file', '--batch']);
    const parser = new BatchParser(
      (piece, isLast, header) => this.#requests[0]?.sink(piece, isLast, header),
      (header) => this.#requests.shift()?.resolve(header),
    );
    // A git that answers also ends when its input does.
    git.child.stdout.once('data', git.release);
    git.child.stdout.on('data', (data: Buffer) => {
      try {
        parser.push(data);
      } catch (error) {
        for (const { reject } of this.#requests.splice(0)) reject(error);
        git.child.kill();
      }
    });
    git.finished.then(
      () => this.#recover(new SecretscanError('git', 'git cat-file ended early'), false),
      // Git dies on a damaged object, and on one that a partial clone lacks.
      (error) => this.#recover(error, git.child.exitCode === 128),
    );
    return git;
  }

  #recover(error: unknown, onlyFirstIsLost: boolean): void {
    const requests = this.#requests;
    this.#requests = [];
    this.#unsent = '';
    this.#git = undefined;
    if (onlyFirstIsLost) requests.shift()?.resolve(undefined);
    for (const request of requests) {
      if (onlyFirstIsLost) this.#send(request);
      else request.reject(error);
    }
  }
}
