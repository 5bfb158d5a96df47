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
