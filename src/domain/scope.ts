import type { Masked } from './masked.js';

export type Scope =
  | { readonly kind: 'tree' }
  | { readonly kind: 'staged' }
  | { readonly kind: 'history' }
  | { readonly kind: 'range'; readonly range: string }
  /** What `objects` (commits, tags, trees or blobs) reach and the objects in `except` do not. */
  | { readonly kind: 'push'; readonly objects: readonly string[]; readonly except: readonly string[] };

/** An image in a registry. */
export interface ImageTarget {
  readonly reference: string;
  /** Such as `linux/arm64`. */
  readonly platform?: string | undefined;
}

export type SkipReason =
  | 'submodule'
  | 'special-file'
  | 'unreadable'
  | 'too-large'
  | 'too-many-matches'
  | 'too-deep'
  | 'nested-too-deep'
  | 'too-many-members'
  | 'expands-too-far'
  | 'too-large-to-open'
  | 'encrypted'
  | 'damaged'
  | 'unsupported'
  /** Listed only of a file that is the target. Otherwise it is counted. */
  | 'binary';

export interface Coverage {
  /** Files, versions of files and members of containers that were scanned. */
  readonly files: number;
  readonly bytes: number;
  readonly commits: number;
  readonly messages: number;
  readonly binary: number;
  /** Files that were opened to reach their members. Absent if there were none. */
  readonly containers?: number;
  /** Files of an image's base system whose matches were left out. Absent if there were none. */
  readonly stock?: number;
  /** Ignored by git, or dependency folders outside git. A folder that is ignored whole counts once. */
  readonly ignored: number;
  /** Left out by the repository's settings, or in the out folder. */
  readonly excluded: number;
  readonly skipped: readonly { readonly path: Masked; readonly member?: Masked; readonly reason: SkipReason }[];
}
