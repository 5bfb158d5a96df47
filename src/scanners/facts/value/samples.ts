/**
 * Values that a vendor or a standard publishes, and that open nothing of the user's. A tutorial's signing key is not
 * one of them: whoever copies it into an application lets anyone forge its sessions.
 */
import { crypto } from '../../../domain/on-demand.js';

/** Of a value's SHA-256 in hex. To add one: `printf %s VALUE | sha256sum | cut -c1-16`. */
const DIGEST_LENGTH = 16;
const DIGESTS = [
  // reCAPTCHA's test keys
  'f5e95c9954635b65 03b970ed8171d73b',
  // hCaptcha's and Turnstile's test keys
  'a69c47e0e9deeb99 5da2b544bed6f4ae fb8f35129df87662 1e3e58656012d861 841b4f5b0b34e19a',
  // Stripe's documentation
  '2cafc0970149a84f f2d6ca16515033e5',
  // GitHub's documentation
  'bc3ae723f57c6b9e 82e74299544e0073 797c0ce414586cc8 6d7fa4e64d4b1f3e 86007eb367696d32',
  // Slack's documentation
  '6adbfd178516c8ef c2cb696211b3946c 1483d4f83d2294fa 2a81f24ea84e99d2',
  // Twitter's guide to signing requests
  '8e0628300c16fe38 00b3dc640c9c99fc 5aac38e542b76b97 0e04efa6bc7d2d51 819994820a8ec7d6',
  // MinIO's public playground
  '1bbb9293c38acc5e df452eef23e8cf2c',
  // BigBlueButton's demonstration server, and Tumblr's documentation
  '10fda988dbe28290 f8c5e8165a6e0ae4',
  // Supabase's local stack
  '7f59edafa4d502ca b0f3a96ded759f6c',
  // Azure's storage and Cosmos DB emulators
  '0011cc25eb432071 aa6547439583c3a2',
  // The RFCs of OAuth and HTTP authentication
  '6c96130f130ab0d6 00cf4c781dc37003 e9974c507d2a8021 53f5da0aaa93d64c ca7459e2b26776de b8e148545b13c78b',
  'ad71fb4165536675 9e309cccd311ea64 cb87c87e4a138d9a 649e1f5c769e718b cf4d418ed3de92d7',
  // One-time passwords: Google Authenticator's guide and RFC 6238
  '8be5d113c0871ce1 d3873980f248ddeb 549c9390539efcfa',
  // The accounts of Hardhat and Anvil
  'bc1a50966c9e6486 8335c55334821eef b26ab6529d20ebeb 64034b44c579b335 4d3e46eec8244d1d 0aedba9d586f34f9',
  '28e543d3753fc9d1 f070994a85994785 38e69fdd19aefeb4 967f21586cdf1248 0b33e0132123e78d 84bc109b3d59b017',
  '85bde548053aab4b f1513114f60e5e95 5330d388af894c9e a2e06155cb1a424f 4a67d7a0d8a16d6d b08bdfde9930d920',
  'cf1fc66f853151a4 100546a8b020a55a',
  // The recovery words and accounts of Ganache and Truffle
  '9c5d0a6656e5d3f3 b83e96417f61cb14 578592185588730b 30e55f5463e22af0 70b801afae94d2e6 0bc9fde2b028e3b0',
  'f51c2c795f782308 6dea34b661141091 faeb1dab5a326eef 196fbadca8b7eea6 ecd5e9d0b08a8a9f 3fd5610ee03a3503',
  'f24167accb5d690f 07f935b61d37e0e5 e4f1734df0250d54 7d1b5fc238610328 33f532fd39fa0d77 728383dec6323112',
  '664b73b16aa57748 e4639de7f01667f6 98a38f6dad3f47af c15f3d9dfdc98389',
  // Bitcoin's wiki and BIP 32
  '9d6a2b9d1f01d457 2243ae4c73014469',
];
const PUBLISHED = new Set(DIGESTS.flatMap((row) => row.split(' ')));
const [MIN_LENGTH, MAX_LENGTH] = [10, 120];

/** A wallet's key is the same with and without its `0x`. */
export function isPublishedSample(value: string): boolean {
  if (value.length < MIN_LENGTH || value.length > MAX_LENGTH) return false;
  return PUBLISHED.has(crypto().hash('sha256', value.replace(/^0x/, '')).slice(0, DIGEST_LENGTH));
}
