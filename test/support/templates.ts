import { CHECKSUMS } from './checksums.js';
import { cardNumber, germanIban, inFours, ssn } from './personal.js';
import { ALPHABETS, seeded } from './random.js';
import { WALLET_PARTS } from './wallets.js';

/** Parts that are more than characters of one alphabet. Each gets the generator and the number after the colon. */
const PARTS = {
  ...WALLET_PARTS,
  crc32: (random, length) => random.withCrc32(length),
  jwt: (random) => random.jwt(),
  uuid: (random) => [8, 4, 4, 4, 12].map((length) => random.chars(length, ALPHABETS.hex)).join('-'),
  snowflake: (random) => Buffer.from(`12${random.chars(17, ALPHABETS.digits)}`).toString('base64url'),
  'grafana-key': (random) => btoa(JSON.stringify({ k: random.chars(32), n: 'deploy', id: 1 })),
  json: (random) => btoa(JSON.stringify({ u: 'acme', org: 'acme', k: random.chars(32), secretKey: random.chars(59) })),
  card: (random) => cardNumber(random),
  'card-spaced': (random) => inFours(cardNumber(random)),
  iban: germanIban,
  'iban-spaced': (random) => inFours(germanIban(random)),
  ssn,
  pem: (random) => random.ed25519Pem(),
  'pem-escaped': (random) => random.ed25519Pem().replaceAll('\n', '\\n'),
};

/**
 * Expands a rule's example: `{hex:32}` becomes 32 hex digits, `{jwt}` a token, and `{sum:gitlab}` that checksum of the
 * token that it ends. Other braces stay as they are.
 */
export function expand(template: string, seed: string | number = template) {
  const random = seeded(seed);
  const text = template.replace(/\{([a-z0-9-]+)(?::(\d+))?\}/g, (whole, name, length) => {
    if (Object.hasOwn(PARTS, name)) return PARTS[name](random, Number(length));
    return length && Object.hasOwn(ALPHABETS, name) ? random.chars(Number(length), ALPHABETS[name]) : whole;
  });
  return text.replace(/(?<![^\s"'])([^\s"']+)\{sum:([a-z0-9]+)\}/g, (_, token, name) => token + CHECKSUMS[name](token));
}
