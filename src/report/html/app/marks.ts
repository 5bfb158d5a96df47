/**
 * The reader's decisions, kept in the browser. They are stored by key and fingerprint, never by id: after a new scan an
 * id can belong to another secret.
 */
import { useEffect, useState } from 'preact/hooks';
import { groupBy } from '../../../domain/collections.js';
import { DECISIONS, type Mark } from '../../../domain/marks.js';
import type { Frame } from '../page-data.js';

export type Decided = Pick<Mark, 'decision' | 'reason'>;
export type Marks = ReadonlyMap<string, Decided>;

export interface MarkStore {
  readonly marks: Marks;
  /** False once the browser has refused to store them. */
  readonly isKept: boolean;
  /** Without a decision, it removes the marks. */
  readonly set: (fingerprints: readonly string[], decided?: Decided) => void;
}

/** Each decision is stored once, so that thousands of marks with one reason fit. */
type Stored = (Decided & { readonly fingerprints: string[] })[];

function load(key: string): Marks {
  try {
    const stored: Stored = JSON.parse(localStorage.getItem(key) ?? '[]');
    const valid = stored.filter(({ decision, reason }) => DECISIONS.includes(decision) && typeof reason === 'string');
    return new Map(
      valid.flatMap(({ fingerprints, ...decided }) => fingerprints.map((fingerprint) => [fingerprint, decided])),
    );
  } catch {
    // The browser allows no storage, or another page has written to it.
    return new Map();
  }
}

export const keyOfDecision = ({ decision, reason }: Decided): string => `${decision} ${reason}`;

function save(key: string, marks: Marks): boolean {
  const stored: Stored = [...groupBy(marks, ([, decided]) => keyOfDecision(decided)).values()].map((alike) => ({
    ...(alike[0]?.[1] as Decided),
    fingerprints: alike.map(([fingerprint]) => fingerprint),
  }));
  try {
    localStorage.setItem(key, JSON.stringify(stored));
    return true;
  } catch {
    return false;
  }
}

export function useMarks({ keyId, subject }: Frame): MarkStore {
  const key = `secretscan marks ${keyId} ${subject}`;
  const [{ marks, isKept }, setState] = useState(() => ({ marks: load(key), isKept: true }));
  useEffect(() => {
    // Another tab has changed them.
    const update = (event: StorageEvent): unknown => event.key === key && setState({ marks: load(key), isKept: true });
    addEventListener('storage', update);
    return () => removeEventListener('storage', update);
  }, [key]);
  const set: MarkStore['set'] = (fingerprints, decided) => {
    const changed = new Map(isKept ? load(key) : marks);
    for (const fingerprint of fingerprints) {
      if (decided) changed.set(fingerprint, decided);
      else changed.delete(fingerprint);
    }
    setState({ marks: changed, isKept: save(key, changed) });
  };
  return { marks, isKept, set };
}
