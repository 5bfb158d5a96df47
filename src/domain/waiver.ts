/** An entry of the waiver file, with the key names that the file uses. */
export interface Waiver {
  /** `KIND:SALT:HEX` of the value, or of a file's content. This decides which value the waiver covers. */
  readonly digest: string;
  /** A rule's id, or `FILE_RULE`. */
  readonly rule: string;
  /** Where it was when it was waived, from the top of the repository. */
  readonly path: string;
  /** The finding's id then. It says which value to try first. */
  readonly id?: string;
  readonly reason: string;
  /** Days are YYYY-MM-DD, in UTC. */
  readonly created: string;
  /** The last day on which it holds. */
  readonly expires?: string;
  readonly rotated?: boolean;
  /** With this or `within`, it covers the value only there: in tests, documentation and vendored code. */
  readonly fixture?: boolean;
  /** Paths from the top of the repository, written as in `.gitignore`. */
  readonly within?: readonly string[];
  /** Only old commits held it, so its absence from the tree does not make the waiver stale. */
  readonly history?: boolean;
  /** The outside scanner that found it, if the builtin one did not. */
  readonly scanner?: string;
  /** Slow digests only: the value's length, which spares hashing values that cannot be it. */
  readonly length?: number;
  /** Slow digests only: one slow digest of all the values whose waivers share it. */
  readonly batch?: string;
}

export const FILE_RULE = 'tracked_sensitive_files';

export const MAX_REASON_LENGTH = 500;

/** Where a waiver holds. With neither key, that is everywhere. */
export type WaiverPlaces = Pick<Waiver, 'fixture' | 'within'>;

export const isLimited = ({ fixture, within }: WaiverPlaces): boolean => fixture === true || within !== undefined;

export const dayOf = (time: Date): string => time.toISOString().slice(0, 10);

export function isDay(text: string): boolean {
  const time = new Date(text);
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(time.getTime()) && dayOf(time) === text;
}

export function isExpired({ expires }: Waiver): boolean {
  return expires !== undefined && expires < dayOf(new Date());
}
