/** Copies a branch's unpublished commits without some secrets. It writes objects, and changes no ref. */
import { groupBy } from '../../../domain/collections.js';
import { SecretscanError } from '../../../domain/errors.js';
import { COMMIT_MESSAGE } from '../../../domain/paths.js';
import type { GitContext } from '../../../system/git/context.js';
import { NewObjects } from '../../../system/git/new-objects.js';
import { ObjectReader } from '../../../system/git/objects.js';
import { fieldText } from '../../../system/git/run.js';
import type { Unpublished } from '../../../system/git/unpublished.js';
import { createDetector, type RuleSelection } from '../../engine/detector.js';
import type { FoundSecret } from '../../mask/secrets.js';
import { outermost, pathAt } from '../../sources/place.js';
import { MAX_OBJECT_BYTES } from '../excerpts.js';
import { isBinary, Scrubber } from './scrubber.js';

/** Paths are from the top of the repository, and are not masked. */
export interface BranchCopy {
  readonly tip: string;
  /** The old ids of the commits that have a new one, oldest first. */
  readonly rewritten: readonly string[];
  readonly signed: number;
  readonly edited: readonly string[];
  /** Files that hold a secret, but in which nothing can be replaced. */
  readonly opaque: readonly string[];
}

export interface CopyRequest {
  readonly git: GitContext;
  readonly branch: Unpublished;
  readonly secrets: readonly FoundSecret[];
  readonly rules: RuleSelection;
  /** Files to leave out of the commits. */
  readonly without: ReadonlySet<string>;
}

const [TREE_MODE, SUBMODULE_MODE] = ['40000', '160000'];
const SIGNATURE = /\ngpgsig(?:-sha256)? [^\n]*(?:\n [^\n]*)*/g;

class Copier {
  readonly edited = new Set<string>();
  readonly opaque = new Set<string>();
  /** By its old id, each commit's new one. */
  readonly commits = new Map<string, string>();
  signed = 0;
  readonly #request: CopyRequest;
  readonly #reader: ObjectReader;
  readonly #objects: NewObjects;
  readonly #scrubber: Scrubber;
  /** By object id and path, the secrets that the scan found there. */
  readonly #reported: Map<string, { readonly oid: string; readonly path: string; readonly secret: FoundSecret }[]>;
  /** By object id and path, what takes its place. A folder that is left empty has nothing. */
  readonly #copies = new Map<string, string | undefined>();

  constructor(request: CopyRequest, reader: ObjectReader, scrubber: Scrubber) {
    this.#request = request;
    this.#reader = reader;
    this.#scrubber = scrubber;
    this.#objects = new NewObjects(request.branch.tip);
    const sightings = request.secrets.flatMap((secret) =>
      secret.places
        .map(outermost)
        .flatMap((place) => ('oid' in place ? { oid: place.oid, path: pathAt(place), secret } : [])),
    );
    this.#reported = groupBy(sightings, ({ oid, path }) => `${oid} ${path}`);
  }

  async run(): Promise<void> {
    for (const [first] of this.#reported.values()) {
      const bytes = first && (await this.#read(first.oid));
      if (first && bytes) this.#scrubber.learn(bytes, first.path);
    }
    for (const commit of this.#request.branch.commits) await this.#copyCommit(commit);
    await this.#objects.store(this.#request.git);
  }

  /** Resolves to nothing for an object that is too large to edit. */
  async #read(oid: string): Promise<Buffer | undefined> {
    const pieces: Buffer[] = [];
    const header = await this.#reader.read(oid, (piece, _, { size }) => {
      if (size <= MAX_OBJECT_BYTES) pieces.push(Buffer.from(piece));
    });
    if (!header) throw new SecretscanError('git', `this clone lacks the object ${oid}`);
    return header.size <= MAX_OBJECT_BYTES ? Buffer.concat(pieces) : undefined;
  }

  #reportedIn(oid: string, path: string): FoundSecret[] {
    return this.#reported.get(`${oid} ${path}`)?.map(({ secret }) => secret) ?? [];
  }

  /** The header is kept byte for byte, and with it the author, the committer and their dates. */
  async #copyCommit(oid: string): Promise<void> {
    const text = (await this.#read(oid))?.toString('latin1') ?? '';
    const blank = text.includes('\n\n') ? text.indexOf('\n\n') : text.length;
    const [header, message] = [text.slice(0, blank), Buffer.from(text.slice(blank), 'latin1')];
    const oldTree = header.slice('tree '.length, 'tree '.length + oid.length);
    const tree = (await this.#copy(TREE_MODE, oldTree, '')) ?? this.#objects.add('tree', Buffer.alloc(0));
    const newHeader = header
      .replace(oldTree, tree)
      .replace(/(?<=\nparent )[0-9a-f]+/g, (parent) => this.commits.get(parent) ?? parent);
    const newMessage = this.#scrubber.scrub(message, COMMIT_MESSAGE, this.#reportedIn(oid, COMMIT_MESSAGE));
    if (newMessage !== message) this.edited.add(COMMIT_MESSAGE);
    else if (newHeader === header) return;
    const unsigned = newHeader.replace(SIGNATURE, '');
    if (unsigned !== newHeader) this.signed++;
    this.commits.set(oid, this.#objects.add('commit', Buffer.concat([Buffer.from(unsigned, 'latin1'), newMessage])));
  }

  /** `path` is empty for the top folder. */
  async #copy(mode: string, oid: string, path: string): Promise<string | undefined> {
    if (mode === SUBMODULE_MODE) return oid;
    if (this.#request.without.has(path)) return undefined;
    const key = `${oid} ${path}`;
    if (!this.#copies.has(key))
      this.#copies.set(key, await (mode === TREE_MODE ? this.#copyTree(oid, path) : this.#copyBlob(oid, path)));
    return this.#copies.get(key);
  }

  async #copyBlob(oid: string, path: string): Promise<string> {
    const reported = this.#reportedIn(oid, path);
    if (reported.length === 0 && !this.#request.branch.objects.has(oid)) return oid;
    const bytes = await this.#read(oid);
    if (reported.length > 0 && (!bytes || isBinary(bytes))) this.opaque.add(path);
    const scrubbed = bytes && this.#scrubber.scrub(bytes, path, reported);
    if (!scrubbed || scrubbed === bytes) return oid;
    this.edited.add(path);
    return this.#objects.add('blob', scrubbed);
  }

  async #copyTree(oid: string, path: string): Promise<string | undefined> {
    const folder = path && `${path}/`;
    const isAtStake = (other: string): boolean => other.slice(other.indexOf(' ') + 1).startsWith(folder);
    if (!this.#request.branch.objects.has(oid) && ![...this.#reported.keys()].some(isAtStake)) return oid;
    const bytes = (await this.#read(oid)) ?? Buffer.alloc(0);
    const entries: Buffer[] = [];
    for (let at = 0; at < bytes.length; ) {
      const [space, idAt] = [bytes.indexOf(' ', at), bytes.indexOf(0, at) + 1];
      const next = idAt + oid.length / 2;
      const name = fieldText(bytes.toString('latin1', space + 1, idAt - 1));
      const copy = await this.#copy(
        bytes.toString('latin1', at, space),
        bytes.toString('hex', idAt, next),
        folder + name,
      );
      if (copy !== undefined) entries.push(bytes.subarray(at, idAt), Buffer.from(copy, 'hex'));
      at = next;
    }
    const copied = Buffer.concat(entries);
    if (copied.equals(bytes)) return oid;
    return copied.length > 0 ? this.#objects.add('tree', copied) : undefined;
  }
}

export async function copyBranch(request: CopyRequest): Promise<BranchCopy> {
  const reader = new ObjectReader(request.git);
  const copier = new Copier(request, reader, new Scrubber(request.secrets, await createDetector(request.rules)));
  await copier.run().finally(() => reader.close());
  const { commits, signed, edited, opaque } = copier;
  const { tip } = request.branch;
  return {
    tip: commits.get(tip) ?? tip,
    rewritten: [...commits.keys()],
    signed,
    edited: [...edited],
    opaque: [...opaque],
  };
}
