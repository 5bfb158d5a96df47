/**
 * Facts are what a reviewer gets in place of the value. Code computes each one; text in the repository is never a fact.
 */
import { type Masked, masked } from './masked.js';

export type FactKind = 'benign' | 'incriminating';

export interface Fact {
  readonly id: FactId;
  readonly kind: FactKind;
  readonly text: Masked;
}

interface FactEntry {
  readonly kind: FactKind;
  readonly text: Masked;
  /** The fact alone proves that the value is no secret, so no lens is asked. */
  readonly settles?: true;
}

const against = (text: Masked): FactEntry => ({ kind: 'incriminating', text });
const benign = (text: Masked): FactEntry => ({ kind: 'benign', text });
const proof = (text: Masked): FactEntry => ({ kind: 'benign', text, settles: true });

const CATALOGUE = {
  verified: against(masked`TruffleHog verified it with its provider`),
  'key-material': against(masked`a private-key header is followed by key material`),
  'key-parses': against(masked`it parses as a private key`),
  'provider-format': against(masked`it has a provider's token format`),
  'checksum-valid': against(masked`its checksum is valid`),
  'checksum-failed': against(masked`its checksum fails, but it may be a real token one typo away`),
  'structure-valid': against(masked`it decodes to the structure that its format requires`),
  'personal-number': against(masked`it is a well-formed personal or payment number, and its context names it as one`),
  'random-body': against(masked`its characters are random`),
  'credential-name': against(masked`it is given to a name or position that holds a credential`),
  'partner-nearby': against(masked`the other half of the credential is nearby`),
  'remote-host': against(masked`it goes with a host that is neither local nor an example`),
  decoded: against(masked`it was found after decoding`),
  'path-source': against(masked`it is in source code`),
  'path-config': against(masked`it is in configuration`),
  'path-production': against(masked`its path names production or deployment`),
  'path-message': against(masked`it is in a commit or tag message`),
  'custom-rule': against(masked`it matches one of this repository's own rules`),
  'broad-rule': against(masked`that rule also matches what is no secret, so only a random value blocks`),
  'scored-likely': against(masked`the trained scorer takes it for a credential`),
  'credential-literal': against(masked`a credential's name is given a value that was generated or chosen as one`),
  'opens-likely': against(masked`it is likely to open something`),
  'opens-maybe': against(masked`the evidence on whether it opens something is mixed`),
  'remote-host-nearby': against(masked`the nearest host is neither local nor an example`),
  'production-section': against(masked`it is in a section for production or staging`),
  'deployment-job': against(masked`it is in a job that deploys or publishes`),
  'password-hash': against(masked`it is a password hash, which can be cracked offline`),

  'path-test': benign(masked`it is in a test or fixture`),
  'path-docs': benign(masked`it is in documentation or an example`),
  'doc-comment': benign(masked`it is in a documentation comment`),
  'path-vendored': benign(masked`it is in vendored or generated code`),
  'checksum-failed-in-fixture': benign(masked`its checksum fails, and it is in a test or documentation`),
  'structure-invalid': benign(masked`it does not decode to the structure that its format requires`),
  'test-mode': benign(masked`it is a test-mode key`),
  'public-by-design': benign(masked`its provider designs it to be shipped to clients`),
  expired: benign(masked`it has expired`),
  'dictionary-words': benign(masked`it is made of ordinary words`),
  'low-entropy': benign(masked`it is short or predictable`),
  'local-host': benign(masked`it goes with a loopback or example host`),
  'harmless-name': benign(masked`its name says that it is an identifier, a digest or ciphertext`),
  'hash-in-fixture': benign(masked`it is only the hash of a password, in a test, a seed or documentation`),
  'opens-unlikely': benign(masked`it is unlikely to open anything`),
  'well-known-default': benign(masked`it is a well-known default, or made of stock words`),
  'same-as-account': benign(masked`it is the same as the name of its user, database or service`),
  'development-section': benign(masked`it is in a section for development or tests`),
  'development-file': benign(masked`it is in settings for development or tests`),
  'seed-data': benign(masked`it is in a seed or a factory`),
  'test-job': benign(masked`it is in a job that runs tests`),
  'service-started-here': benign(masked`the same file starts the service that it is for`),
  'local-host-nearby': benign(masked`the nearest host is a loopback or example host`),
  'enum-member': benign(masked`it is one of an enumeration's members, which are all alike`),
  'link-to-media': benign(masked`it is in a link to one picture or document`),
  'in-translations': benign(masked`it is in a file of translations`),
  'settings-template': benign(masked`it is in a template for settings`),
  'shown-as-example': benign(masked`it is shown as a hint or an example`),
  'commented-out': benign(masked`it is in a comment`),
  'scored-unlikely': benign(masked`the trained scorer doubts that it is a credential`),

  placeholder: proof(masked`it is a placeholder`),
  reference: proof(masked`it is a template or a reference to a value kept elsewhere`),
  ciphertext: proof(masked`it is ciphertext`),
  'vendor-sample': proof(masked`it is a published sample value`),
  'not-a-token': proof(masked`it is ordinary words that happen to have a token's shape`),
  'public-key': proof(masked`it is a public key or a certificate`),
  publishable: proof(masked`it is a publishable key, which its provider means to be public`),
  'plain-data': proof(
    masked`it is a digest, a version, an address, an alphabet, a drawing or the name of an algorithm`,
  ),
  translation: proof(masked`it is interface text`),
  'scored-junk': proof(masked`it is not random, and the trained scorer rules it out as a credential`),
} satisfies Record<string, FactEntry>;

export type FactId = keyof typeof CATALOGUE;

/** The places where a value is more often made up, or someone else's, than leaked. */
export const FIXTURE: readonly FactId[] = ['path-test', 'path-docs', 'path-vendored'];

const FACTS = Object.fromEntries(
  Object.entries(CATALOGUE).map(([id, { kind, text }]) => [id, { id, kind, text }]),
) as Record<FactId, Fact>;

export function fact(id: FactId, detail?: Masked): Fact {
  return detail === undefined ? FACTS[id] : { ...FACTS[id], text: masked`${FACTS[id].text} (${detail})` };
}

export function hasFact(facts: readonly Fact[], ...ids: readonly FactId[]): boolean {
  return facts.some(({ id }) => ids.includes(id));
}

export const benignFacts = (facts: readonly Fact[]): Fact[] => facts.filter(({ kind }) => kind === 'benign');

/** The fact that proves the value is no secret, if there is one. */
export function settlingFact(facts: readonly Fact[]): Fact | undefined {
  return facts.find(({ id }) => CATALOGUE[id].settles);
}
