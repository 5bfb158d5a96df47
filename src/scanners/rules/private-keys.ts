import { wordiness } from '../text/shape.js';
import { headerlessKeyRules } from './private-keys-headerless.js';
import { MAX_REACH, type Rule, type RuleMatch } from './rule.js';

/** An Ed25519 key, the shortest in use, has 64 characters. Less is an excerpt. */
const MIN_MATERIAL = 60;
const MIN_DISTINCT_CHARACTERS = 20;
const MIN_DISTINCT_HEX_DIGITS = 14;
/** Room between the header and the material for encryption headers, and between lines for quotes and indentation. */
const MAX_GAP = 200;
const MAX_WORDINESS = 0.7;

/** A line of material, the footer, or another block's header. Escapes are matched so that `\n` joins no line. */
const BLOCK_PART =
  /\\{1,4}[nrt]|(?<line>(?:[A-Za-z0-9+/]|\\\/){20,8192}={0,2})|-{4,5} ?(?<edge>BEGIN|END) (?:[A-Z0-9 ]{1,40}|OpenVPN [\w -]{1,30}?)-{4,5}/g;
const LAST_LINE = /^(?:\\{1,4}[nrt]|[^A-Za-z0-9]){1,80}?([A-Za-z0-9+/]{2,19}={0,2})(?![A-Za-z0-9(])/;

/** Reads the material after a header however it is quoted, so that one key has one value in PEM, JSON and code. */
function readBlock(header: RegExpExecArray): RuleMatch[] {
  const from = header.index + header[0].length;
  const block = header.input.slice(from, header.index + MAX_REACH);
  let material = '';
  let end = 0;
  for (const part of block.matchAll(BLOCK_PART)) {
    const { line, edge } = part.groups ?? {};
    if (part.index - end > MAX_GAP || edge === 'BEGIN') break;
    if (edge === 'END') {
      material += LAST_LINE.exec(block.slice(end, part.index))?.[1] ?? '';
      end = part.index + part[0].length;
      break;
    }
    const isEncryptionSalt = material === '' && block[part.index - 1] === ',' && /^[0-9A-F]+$/.test(line ?? '');
    if (!line || isEncryptionSalt || wordiness(line) > MAX_WORDINESS) continue;
    material += line.replaceAll('\\', '');
    end = part.index + part[0].length;
  }
  const minDistinct = header[0].includes('Static key') ? MIN_DISTINCT_HEX_DIGITS : MIN_DISTINCT_CHARACTERS;
  if (material.length < MIN_MATERIAL || new Set(material).size < minDistinct) return [];
  return [{ start: header.index, end: from + end, value: material, facts: ['key-material'] }];
}

function readPuttyKey(found: RegExpExecArray): RuleMatch[] {
  const material = (found[1] as string).replace(/\\[rn]|\s/g, '');
  if (new Set(material).size < MIN_DISTINCT_CHARACTERS) return [];
  return [{ start: found.index, end: found.index + found[0].length, value: material, facts: ['key-material'] }];
}

export const privateKeyRules: readonly Rule[] = [
  {
    id: 'private-key',
    title: 'Private key',
    kind: 'private-key',
    label: 'private-key',
    anchors: ['-BEGIN ', ' BEGIN '],
    lead: 4,
    pattern: /----[- ]BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?[- ]----/,
    extract: readBlock,
    reference: 'https://www.rfc-editor.org/rfc/rfc7468',
    examples: ['{pem}', '{"private_key": "{pem-escaped}"}'],
    nearMisses: [
      'if (line === "-----BEGIN RSA PRIVATE KEY-----") return parseTraditionalPrivateKeyFromPemEncodedText(lines);',
      '-----BEGIN PRIVATE KEY-----\n{x:64}\n-----END PRIVATE KEY-----',
      '-----BEGIN PUBLIC KEY-----\n{base64:64}\n-----END PUBLIC KEY-----',
    ],
  },
  {
    id: 'openvpn-static-key',
    title: 'OpenVPN static key',
    kind: 'private-key',
    label: 'private-key',
    anchors: ['-----BEGIN OpenVPN'],
    pattern: /-----BEGIN OpenVPN (?:Static key V1|tls-crypt-v2 (?:client|server) key)-----/,
    extract: readBlock,
    reference: 'https://openvpn.net/community-resources/reference-manual-for-openvpn-2-6/',
    examples: [`-----BEGIN OpenVPN Static key V1-----\n${'{hex:32}\n'.repeat(16)}-----END OpenVPN Static key V1-----`],
    nearMisses: ['-----BEGIN OpenVPN Static key V1-----\n{x:32}\n{x:32}\n-----END OpenVPN Static key V1-----'],
  },
  {
    id: 'putty-private-key',
    title: 'PuTTY private key',
    kind: 'private-key',
    label: 'private-key',
    anchors: ['Private-Lines:'],
    pattern:
      /Private-Lines: \d{1,3}((?:(?:\s|\\[rn]){1,40}(?!Private-)[A-Za-z0-9+/]{2,64}={0,2}){1,120})(?=(?:\s|\\[rn]){1,40}Private-(?:MAC|Hash))/,
    extract: readPuttyKey,
    reference: 'https://the.earth.li/~sgtatham/putty/latest/htmldoc/AppendixC.html',
    examples: ['Private-Lines: 1\n{base64:48}\nPrivate-MAC: {hex:64}'],
    nearMisses: ['Private-Lines: 1\n{x:48}\nPrivate-MAC: {hex:64}', 'if (header === "Private-Lines: 14") skip();'],
  },
  ...headerlessKeyRules,
];
