/** Where content lies. Only a place can open content, so nothing is ever looked up by a path that was masked. */

import { COMMIT_MESSAGE, STANDARD_INPUT, TAG_MESSAGE, TAGGED_BLOB } from '../../domain/paths.js';
import type { ImageTarget } from '../../domain/scope.js';
import { fieldText } from '../../system/git/run.js';

declare const rawPath: unique symbol;

/** A path as git or the disk gave it, relative to the target. It may hold a secret. A `Masked` path does not fit. */
export type RawPath = string & { readonly [rawPath]: true };

export interface FilePlace {
  readonly kind: 'file';
  readonly path: RawPath;
  /** The path's bytes as Latin-1, since a file's name need not be text. */
  readonly name: string;
}

export interface BlobPlace {
  readonly kind: 'blob';
  readonly path: RawPath;
  /** An object's id, or any other name that git resolves to one. */
  readonly oid: string;
  readonly commit?: string;
  /** History only: HEAD has this blob at this path. */
  readonly inHead?: true;
}

/** Content that git holds outside any tree. */
export interface ObjectPlace {
  readonly kind: 'object';
  readonly role: keyof typeof ROLE_NAMES;
  readonly oid: string;
  readonly commit?: string;
}

/** It cannot be read a second time. */
export interface StdinPlace {
  readonly kind: 'stdin';
}

export interface ImagePlace extends ImageTarget {
  readonly kind: 'image';
}

/** It lies in an archive, a document or an image's layer. */
export interface MemberPlace {
  readonly kind: 'member';
  readonly container: Place;
  readonly path: RawPath;
  readonly layer?: Layer;
}

/** What an image says about the layer that a member lies in. */
export interface Layer {
  /** The instruction that made the layer, without the arguments that could be values. */
  readonly addedBy: string | undefined;
  /** A later layer deletes or replaces the file. */
  readonly isDeleted: boolean;
}

export type Place = FilePlace | BlobPlace | ObjectPlace | StdinPlace | ImagePlace | MemberPlace;

const ROLE_NAMES = { 'commit message': COMMIT_MESSAGE, 'tag message': TAG_MESSAGE, 'tagged blob': TAGGED_BLOB };

/** `name` is Latin-1, as git's output and folder listings are read. */
export const rawPathOf = (name: string): RawPath => fieldText(name) as RawPath;

export const outermost = (place: Place): Exclude<Place, MemberPlace> =>
  place.kind === 'member' ? outermost(place.container) : place;

/** The outermost file's path. Content that is in no file has a name in parentheses. */
export function pathAt(place: Place): string {
  const outer = outermost(place);
  if (outer.kind === 'stdin') return STANDARD_INPUT;
  if (outer.kind === 'image') return outer.reference;
  return outer.kind === 'object' ? ROLE_NAMES[outer.role] : outer.path;
}

/** The paths inside the outermost file, joined by `!`. */
export function memberAt(place: Place): string | undefined {
  if (place.kind !== 'member') return undefined;
  const outer = memberAt(place.container);
  return outer === undefined ? place.path : `${outer}!${place.path}`;
}

export function commitAt(place: Place): string | undefined {
  const outer = outermost(place);
  return outer.kind === 'blob' || outer.kind === 'object' ? outer.commit : undefined;
}

export function isInHead(place: Place): boolean {
  const outer = outermost(place);
  return outer.kind === 'blob' && outer.inHead === true;
}

/** The same file as `revision` has it. `prefix` is the target's folder in its repository. */
export function placeInRevision(place: Place, revision: string, prefix = ''): BlobPlace | undefined {
  // Git's batch reader takes a name to a line.
  if ((place.kind !== 'file' && place.kind !== 'blob') || /[\r\n]/.test(place.path)) return undefined;
  return { kind: 'blob', path: place.path, oid: `${revision}:${prefix}${place.path}` };
}
