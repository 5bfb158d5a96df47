/**
 * The reader's decisions, kept in the browser. They are stored by key and fingerprint, never by id: after a new scan an
 * id can belong to another secret.
 */
import { useEffect, useMemo, useState } from 'preact/hooks';
import { groupBy } from '../../../domain/collections.js';
import { DECISIONS, type Mark } from '../../../domain/marks.js';
import { isOpen } from '../../../domain/report.js';
import { STANDINGS, type Standing } from '../page-data.js';
import type { Contents, ShownFinding } from './findings.js';

export type Decided = Pick<Mark, 'decision' | 'reason'>;
/** By fingerprint, the latest last. */
export type Marks = ReadonlyMap<string, Decided>;

export interface MarkStore {
  /** Those that hold for this report. */
  readonly marks: Marks;
  /** False once the browser has refused to store them. */
  readonly isKept: boolean;
  /** Without a decision, it removes the marks. */
  readonly set: (findings: readonly ShownFinding[], decided?: Decided) => void;
}

interface Kept extends Decided {
  /** What the reader saw. */
  readonly standing: Standing;
}

/** Each decision is stored once, so that thousands of marks with one reason fit. */
type Stored = (Kept & { readonly fingerprints: string[] })[];

function load(key: string): Map<string, Kept> {
  try {
    const stored: Stored = JSON.parse(localStorage.getItem(key) ?? '[]');
    const valid = stored.filter(
      ({ decision, reason, standing }) =>
        DECISIONS.includes(decision) && typeof reason === 'string' && STANDINGS.includes(standing),
    );
    return new Map(
      valid.flatMap(({ fingerprints, ...kept }) => fingerprints.map((fingerprint) => [fingerprint, kept])),
    );
  } catch {
    // The browser allows no storage, or another page has written to it.
    return new Map();
  }
}

export const keyOfDecision = ({ decision, reason }: Decided): string => `${decision} ${reason}`;

function save(key: string, all: ReadonlyMap<string, Kept>): boolean {
  const groups = groupBy(all, ([, kept]) => `${kept.standing} ${keyOfDecision(kept)}`);
  const stored: Stored = Array.from(groups.values(), (alike) => ({
    ...(alike[0]?.[1] as Kept),
    fingerprints: alike.map(([fingerprint]) => fingerprint),
  }));
  try {
    localStorage.setItem(key, JSON.stringify(stored));
    return true;
  } catch {
    return false;
  }
}

/** A mark has done its work once its secret is gone or waived. It lapses if a fixture turns up in production. */
function holding(all: ReadonlyMap<string, Kept>, findings: readonly ShownFinding[]): Marks {
  const open = findings.filter(({ fingerprint, judgement }) => all.has(fingerprint) && isOpen(judgement));
  const ranks = new Map(open.map(({ fingerprint, judgement }) => [fingerprint, STANDINGS.indexOf(judgement.standing)]));
  return new Map(
    [...all].filter(([fingerprint, { standing }]) => (ranks.get(fingerprint) ?? -1) >= STANDINGS.indexOf(standing)),
  );
}

export function useMarks({ frame, findings }: Contents): MarkStore {
  const key = `secretscan marks ${frame.keyId} ${frame.subject}`;
  const [{ all, isKept }, setState] = useState(() => ({ all: load(key), isKept: true }));
  useEffect(() => {
    // Another tab has changed them.
    const update = (event: StorageEvent): unknown => event.key === key && setState({ all: load(key), isKept: true });
    addEventListener('storage', update);
    return () => removeEventListener('storage', update);
  }, [key]);
  const set: MarkStore['set'] = (some, decided) => {
    const changed = isKept ? load(key) : new Map(all);
    for (const { fingerprint, judgement } of some) {
      changed.delete(fingerprint);
      if (decided) changed.set(fingerprint, { ...decided, standing: judgement.standing });
    }
    setState({ all: changed, isKept: save(key, changed) });
  };
  return { marks: useMemo(() => holding(all, findings), [all, findings]), isKept, set };
}
