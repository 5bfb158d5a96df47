import { createHash, createPublicKey } from 'node:crypto';
import { base58 } from '@scure/base';
import { entropyToMnemonic } from '@scure/bip39';
import { wordlist } from '@scure/bip39/wordlists/english.js';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest();

function withChecksum(...parts) {
  const payload = Buffer.concat(parts.map((part) => Buffer.from(part, 'hex')));
  return base58.encode(Buffer.concat([payload, sha256(sha256(payload)).subarray(0, 4)]));
}

const phrase = (random, words) => entropyToMnemonic(random.bytes((words * 4) / 3), wordlist);

function keyPair(random) {
  const pem = random.ed25519Pem();
  const seed = Buffer.from(pem.split('\n')[1], 'base64').subarray(-32);
  return [...seed, ...createPublicKey(pem).export({ format: 'der', type: 'spki' }).subarray(-32)].join(',');
}

export const WALLET_PARTS = {
  bip39: phrase,
  'bip39-list': (random, words) =>
    phrase(random, words)
      .split(' ')
      .map((word, at) => `${at + 1}. ${word}`)
      .join('\n'),
  wif: (random) => withChecksum('80', random.bytes(32), '01'),
  xprv: (random) => withChecksum('0488ade4', '00'.repeat(9), random.bytes(32), '00', random.bytes(32)),
  'key-pair': keyPair,
};
