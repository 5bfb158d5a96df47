/** The keys of cryptocurrency wallets. None can be revoked: the funds must be moved. */

import { base58 } from '@scure/base';
import { crypto } from '../../../domain/on-demand.js';
import type { Rule, RuleMatch } from '../rule.js';
import { provider } from './provider.js';
import { recoveryWordRules } from './recovery-words.js';

const BASE58 = '[1-9A-HJ-NP-Za-km-z]';
const ALL_BASE58 = new RegExp(`^${BASE58}+$`);
const sha256 = (bytes: Uint8Array): Buffer => crypto().createHash('sha256').update(bytes).digest();

/** These formats have little or no prefix, so only a valid checksum makes one. */
const checkBase58: Rule['validate'] = (value) => {
  const bytes = base58.decode(value);
  return sha256(sha256(bytes.subarray(0, -4)))
    .subarray(0, 4)
    .equals(bytes.subarray(-4))
    ? ['checksum-valid']
    : undefined;
};

/** An anchor needs three characters, so the one before the key is part of it. */
const WIF_STARTS = ['5H', '5J', '5K', 'Kw', 'Kx', 'Ky', 'Kz', 'L1', 'L2', 'L3', 'L4', 'L5'];
const BEFORE_WIF = [...'"\'\n =:,('];

const ED25519_HEADER = Buffer.from('302e020100300506032b657004220420', 'hex');
const SEED_BYTES = 32;

/** A key pair is a seed and then its public key, which tells it from a signature of the same size. */
function readKeyPair({ indices, groups }: RegExpExecArray): RuleMatch[] {
  const [[start, end], text] = [indices?.groups?.value ?? [0, 0], groups?.value ?? ''];
  if (!text.includes(',') && !ALL_BASE58.test(text)) return [];
  const bytes = Buffer.from(text.includes(',') ? Uint8Array.from(text.split(','), Number) : base58.decode(text));
  if (bytes.length !== 2 * SEED_BYTES) return [];
  const key = Buffer.concat([ED25519_HEADER, bytes.subarray(0, SEED_BYTES)]);
  const publicKey = crypto().createPublicKey(crypto().createPrivateKey({ key, format: 'der', type: 'pkcs8' }));
  const isPair = publicKey
    .export({ format: 'der', type: 'spki' })
    .subarray(-SEED_BYTES)
    .equals(bytes.subarray(SEED_BYTES));
  return isPair ? [{ start, end, value: base58.encode(bytes), facts: ['checksum-valid'] }] : [];
}

const KEY_PAIR_HEADS = [
  'secretKey',
  'secret_key',
  'privateKey',
  'private_key',
  'keypair',
  'Uint8Array',
  '58.decode(',
  'base58_string(',
];
const HEX_KEY = /["'](?:0x)?([\da-f]{64})(?=["'])/dgi;
const TAKES_HEX_KEY = [
  'Wallet(',
  'privateKeyToAccount(',
  'from_key(',
  'fromPrivateKey(',
  'HexToECDSA(',
  'WalletProvider(',
  'Credentials.create(',
];
const escaped = (literals: readonly string[]): string => literals.join('|').replace(/[.(]/g, '\\$&');

function readHexKeys({ index, 0: text }: RegExpExecArray): RuleMatch[] {
  return [...text.matchAll(HEX_KEY)].map(({ index: at, 0: quoted, 1: body }) => ({
    start: index + at + 1,
    end: index + at + quoted.length,
    body,
  }));
}

export const walletRules: readonly Rule[] = [
  ...recoveryWordRules,
  provider({
    id: 'wallet-import-key',
    title: 'Bitcoin private key',
    files: { pattern: /\.(?:txt|wif|key)$/i, example: 'cold.wif' },
    anchors: BEFORE_WIF.flatMap((before) => WIF_STARTS.map((start) => before + start)),
    pattern: new RegExp(`(?:^|[${BEFORE_WIF.join('')}])(?<value>5[HJK]${BASE58}{49}|(?:K[w-z]|L[1-5])${BASE58}{50})`),
    validate: checkBase58,
    reference: 'https://en.bitcoin.it/wiki/Wallet_import_format',
    examples: ['importprivkey {wif}'],
    nearMisses: ['importprivkey Kx{base58:50}'],
  }),
  provider({
    id: 'wallet-extended-key',
    title: 'Wallet extended private key',
    anchors: ['xprv', 'yprv', 'zprv'],
    pattern: new RegExp(`[xyzYZ]prv${BASE58}{107}`),
    validate: checkBase58,
    reference: 'https://github.com/bitcoin/bips/blob/master/bip-0032.mediawiki',
    examples: ['{xprv}'],
    nearMisses: ['xprv{base58:107}'],
  }),
  provider({
    id: 'solana-key-pair',
    title: 'Solana key pair',
    files: { pattern: /\.json$/i, example: 'id.json' },
    anchors: KEY_PAIR_HEADS,
    pattern: new RegExp(
      String.raw`(?:^(?=\s{0,8}\[)|(?:${escaped(KEY_PAIR_HEADS)})[\w .:=("']{0,30}?)` +
        String.raw`(?:\s{0,8}\[\s{0,12}|(?<=["'=(]))(?<value>(?:\d{1,3},\s{0,12}){63}\d{1,3}(?=,?\s{0,12}\])|[a-z\d]{86,88})`,
      'i',
    ),
    extract: readKeyPair,
    reach: 'near',
    reference: 'https://solana.com/docs/core/accounts',
    examples: ['Keypair.fromSecretKey(Uint8Array.from([{key-pair}]))'],
    nearMisses: ['const signature = bs58.decode("{base58:87}")'],
  }),
  provider({
    id: 'ethereum-private-key',
    title: 'Ethereum private key',
    anchors: ['accounts', ...TAKES_HEX_KEY],
    // A transaction's hash looks the same, so only a place that takes a key counts.
    pattern: new RegExp(
      String.raw`(?:accounts["']? ?[:=] ?(?=\[)|${escaped(TAKES_HEX_KEY)})\[?(?:[\s,]{0,24}["'](?:0x)?[\da-f]{64}["']){1,12}`,
      'i',
    ),
    extract: readHexKeys,
    reach: 'near',
    reference: 'https://hardhat.org/hardhat-runner/docs/config',
    examples: ['accounts: ["0x{hex:64}"]', 'new ethers.Wallet("0x{hex:64}", provider)'],
    nearMisses: ['accounts: ["0x{hex:40}"]', 'getTransaction("0x{hex:64}")'],
  }),
];
