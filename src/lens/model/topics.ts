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
  strength: ['random-body', 'dictionary-words', 'low-entropy', 'well-known-default', 'same-as-account'],
  syntax: [
    'credential-name',
    'credential-literal',
    'harmless-name',
    'doc-comment',
    'enum-member',
    'commented-out',
    'shown-as-example',
  ],
  place: [
    'path-source',
    'path-config',
    'path-production',
    'path-message',
    'path-test',
    'path-docs',
    'path-vendored',
    'production-section',
    'development-section',
    'development-file',
    'settings-template',
    'seed-data',
    'deployment-job',
    'test-job',
    'in-translations',
    'hash-in-fixture',
    'checksum-failed-in-fixture',
  ],
  reach: [
    'remote-host',
    'local-host',
    'partner-nearby',
    'remote-host-nearby',
    'local-host-nearby',
    'service-started-here',
    'link-to-media',
  ],
  score: ['scored-likely', 'scored-unlikely', 'opens-likely', 'opens-maybe', 'opens-unlikely'],
};

const TOPIC_OF = new Map(Object.entries(FACTS).flatMap(([topic, ids]) => ids.map((id) => [id, topic as Topic])));

/** A fact with no topic, such as that a key has expired, bears on every question. */
export const topicOf = (id: FactId): Topic | undefined => TOPIC_OF.get(id);
