/** What a waiver can be bound to: a secret's value, or the content of a file. */

import { createHash } from 'node:crypto';
import { hasFact } from '../../../domain/facts.js';
import type { Secret } from '../../../domain/secret.js';
import type { GitContext } from '../../../system/git/context.js';
import { isDoubted } from '../../facts/generic.js';
import { reveal, SecretValue } from '../../mask/secret-value.js';
import type { FoundSecret } from '../../mask/secrets.js';
import { SourceReader } from '../../sources/read/source-reader.js';
import { pathOf, placeOf, type Source } from '../../sources/scope/listing.js';

export interface Subject {
  readonly value: SecretValue;
  /** Absent where it would help a guesser. */
  readonly id: string | undefined;
  /** So random that even a quick digest gives nothing away. When in doubt, it is not. */
  readonly isUnguessable: boolean;
  /** Probably no credential, as thousands of a large tree's candidates are. */
  readonly isDoubted: boolean;
}

const MIN_UNGUESSABLE_LENGTH = 20;
const KEY_BLOCK = /PRIVATE KEY-----(?:\s|\\n)+[A-Za-z0-9+/]{40}/;
/** A DER sequence of 128 bytes or more, as a key store or a binary key is. */
const DER_START = /^\x30[\x80-\x84].{128}/s;

/** A hex digest, or base64 of text, looks random however weak the password behind it. */
function mayStandForPassword(value: string): boolean {
  if (!/[a-z]/.test(value) || !/[A-Z]/.test(value)) return true;
  return (
    /^[\w+/-]+=*$/.test(value) &&
    (value.endsWith('=') || /^[\t-~]+$/.test(Buffer.from(value, 'base64').toString('latin1')))
  );
}

function isUnguessable({ facts, kind }: Secret, value: string): boolean {
  if (hasFact(facts, 'key-material')) return true;
  if (kind === 'pii' || !hasFact(facts, 'random-body') || value.length < MIN_UNGUESSABLE_LENGTH) return false;
  return kind === 'provider' || !mayStandForPassword(value);
}

export function subjectOfSecret({ secret, value }: FoundSecret): Subject {
  const unguessable = isUnguessable(secret, reveal(value));
  // An id is a quick hash of the preview, and a token's preview shows its ends.
  const id = unguessable || secret.preview.startsWith('*') ? secret.id : undefined;
  return { value, id, isUnguessable: unguessable, isDoubted: isDoubted(secret.facts) };
}

/** Copies share a subject. Its value is a hash of the bytes without carriage returns, which git adds to some checkouts. */
export async function subjectsOfFiles(git: GitContext, sources: readonly Source[]): Promise<Map<Subject, Source[]>> {
  const reader = new SourceReader(git);
  const subjectOf = async (source: Source): Promise<Subject> => {
    const hash = createHash('sha256');
    let isKey = false;
    let isFirst = true;
    await reader.read(placeOf(source), (piece) => {
      const text = piece.toString('latin1');
      isKey ||= KEY_BLOCK.test(text) || (isFirst && DER_START.test(text));
      isFirst = false;
      hash.update(text.replaceAll('\r', ''), 'latin1');
      return true;
    });
    const id = createHash('sha256').update(pathOf(source)).digest('hex').slice(0, 10);
    return { value: new SecretValue(hash.digest('hex')), id, isUnguessable: isKey, isDoubted: false };
  };
  const subjects = await Promise.all(sources.map(subjectOf)).finally(() => reader.close());
  const byContent = new Map<string, [Subject, Source[]]>();
  for (const [index, subject] of subjects.entries()) {
    const [first, copies] = byContent.get(reveal(subject.value)) ?? [subject, []];
    byContent.set(reveal(subject.value), [first, [...copies, sources[index] as Source]]);
  }
  return new Map(byContent.values());
}

/** Returns a function that finds, among `items`, the one whose subject has the same value as the one it is given. */
export function finderOfValue<T extends { readonly subject: Subject }>(
  items: readonly T[],
): (item: T) => T | undefined {
  const byValue = new Map(items.map((item) => [reveal(item.subject.value), item]));
  return ({ subject }) => byValue.get(reveal(subject.value));
}
