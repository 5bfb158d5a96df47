/** What the tools for keeping secrets in git write in place of a value. */
import type { Hit } from '../../engine/hit.js';
import { lineAfter, lineBefore } from '../../rules/generic/line.js';

const BASE64 = String.raw`[\w+/=-]`;

/** How each tool's ciphertext starts. A rule may have cut the value short, so it is read to the end of its line. */
const FORMATS = {
  EJSON: String.raw`EJ\[\d:${BASE64}{20}`,
  'SOPS and eyaml': String.raw`ENC\[`,
  Jasypt: String.raw`ENC\(`,
  'Spring Cloud Config': String.raw`\{cipher\}`,
  'Ansible Vault': String.raw`\$ANSIBLE_VAULT|!vault\b`,
  dotenvx: `encrypted:${BASE64}{40}`,
  Pulumi: `AAABA${BASE64}{35}|v1:${BASE64}{16}:${BASE64}{22}`,
  age: 'YWdlLWVuY3J5cHRpb24ub3Jn|-----BEGIN AGE ENCRYPTED|LS0tLS1CRUdJTiBBR0UgRU5D',
  OpenPGP: '-----BEGIN PGP MESSAGE|LS0tLS1CRUdJTiBQR1AgTUVTU0FH',
  'OpenSSL and transcrypt': 'U2FsdGVkX1',
  'AWS KMS': `AQ[EI][CD]AH${BASE64}{100}`,
  'Google Cloud KMS': `CiQA${BASE64}{80}`,
  Jenkins: String.raw`\{AQAAAB${BASE64}{30}`,
  Maven: String.raw`\{${BASE64}{42,128}=\}`,
  WebLogic: String.raw`\{(?:AES(?:256)?|3DES)\}${BASE64}{12}`,
  Mule: String.raw`!\[${BASE64}{12,150}\]`,
  'A session key that Windows has wrapped, as in the settings of IIS': `AQIAA[AB]${BASE64}{100}`,
  'Windows data protection': 'AQAAANCMnd8BFdER|01000000[dD]08[cC]9[dD]{2}[fF]',
};
const MARKED = new RegExp(`^(?:${Object.values(FORMATS).join('|')})`);
const SEALED_SECRET = /^Ag[A-D][\w+/]{300}/;
/** A field of an envelope that is still open, such as the `data:` of SOPS. */
const IN_ENVELOPE = /(?:ENC\[[A-Z\d_]{3,12},|EJ\[\d:)[\w+/=,:-]*$/;
/** These have no marker of their own, and are known by their field. */
const UNDER_FIELD = /(?:^|[\s{"'])(?:secure|ciphertext(?:_?blob)?|encrypted_(?:data|value))["']? ?[:=] ?["']?$/i;
const WHOLE_BLOCKS = /^(?:[A-Za-z\d+/]{4}){10,}(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;
/** Rails encrypts these files whole: the data, the nonce and the tag. */
const RAILS_FILE = /\.ya?ml\.enc$/;
const RAILS_MESSAGE = /--[\w+/]{16}--[\w+/]{22}==\s*$/;
const MARKER_LENGTH = 160;

export function isCiphertext({ value, text, match }: Hit, path: string): boolean {
  if (MARKED.test(value.slice(0, MARKER_LENGTH)) || MARKED.test(lineAfter(text, match.start))) return true;
  if (SEALED_SECRET.test(value) || (RAILS_FILE.test(path) && RAILS_MESSAGE.test(text.slice(-64)))) return true;
  const before = lineBefore(text, match.start);
  return IN_ENVELOPE.test(before) || (UNDER_FIELD.test(before) && WHOLE_BLOCKS.test(value));
}
