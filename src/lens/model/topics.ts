/** Sorts facts by the question that they help to answer, so that each lens can be shown those that it needs. */
import type { FactId } from '../../domain/facts.js';
import type { Topic } from '../../domain/spec.js';

const FACTS: Readonly<Partial<Record<Topic, readonly FactId[]>>> = {
  format: [
    'verified',
    'key-material',
    'key-parses',
    'provider-format',
    'checksum-valid',
    'checksum-failed',
    'structure-valid',
    'structure-invalid',
    'personal-number',
    'password-hash',
    'decoded',
  ],
  strength: ['random-body', 'dictionary-words', 'low-entropy'],
  syntax: ['credential-name', 'credential-literal', 'harmless-name', 'doc-comment'],
  place: [
    'path-source',
    'path-config',
    'path-production',
    'path-message',
    'path-test',
    'path-docs',
    'path-vendored',
    'throwaway',
    'hash-in-fixture',
    'checksum-failed-in-fixture',
  ],
  reach: ['remote-host', 'local-host', 'partner-nearby'],
  score: ['scored-likely', 'scored-unlikely'],
};

const TOPIC_OF = new Map(Object.entries(FACTS).flatMap(([topic, ids]) => ids.map((id) => [id, topic as Topic])));

/** A fact with no topic, such as that a key has expired, bears on every question. */
export const topicOf = (id: FactId): Topic | undefined => TOPIC_OF.get(id);
