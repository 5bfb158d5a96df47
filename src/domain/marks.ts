/** The file that the HTML report exports, and `waive --from` reads. */
export const DECISIONS = ['harmless', 'rotated'] as const;

/** A person's decision on one finding. */
export interface Mark {
  /** For people. An id can pass to another secret in a later scan, so the fingerprint alone says what is meant. */
  readonly id: string;
  readonly fingerprint: string;
  readonly decision: (typeof DECISIONS)[number];
  readonly reason: string;
}

export interface MarksFile {
  /** The report's. Fingerprints compare only under the same key. */
  readonly keyId: string;
  readonly marks: readonly Mark[];
}

const PIN_LENGTH = 12;

/** Enough of a fingerprint to name one value, in this scan and in any later one under the same key. */
export const pinOf = (fingerprint: string): string => fingerprint.slice(0, PIN_LENGTH);

/** An id that cannot pass to another secret. `waive` takes it in place of an id. */
export const pinnedId = (id: string, fingerprint: string): string => `${id}@${pinOf(fingerprint)}`;
export const PINNED_ID = /^[0-9a-f]+@([0-9a-f]+)$/;
