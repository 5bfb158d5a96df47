/** Keys that a vendor means to be shipped in a page or an app. Both the key's shape and its use must fit. */
import type { Hit } from '../../engine/hit.js';
import { lineAfter, lineBefore } from '../../rules/generic/line.js';

interface ClientKey {
  readonly value: RegExp;
  /** In the key's own line. */
  readonly line?: RegExp;
  /** In the object, call or block that holds it. This counts only if the key's name says nothing of its own. */
  readonly block?: RegExp;
  readonly path?: RegExp;
}

const HEX_32 = /^[\da-f]{32}$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const ANALYTICS = /amplitude|mixpanel|bugsnag|airbrake|data-cf-beacon/i;

const CLIENT_KEYS: readonly ClientKey[] = [
  // Google: Firebase's client configuration, and maps that a page or an app draws.
  {
    value: /^AIza[\w-]{35}$/,
    line: /firebase\w{0,12}(?:api|web)_?key|google_(?:crash_reporting_)?api_key">|maps\.google(?:apis)?\.com\/maps\/api\/js|google\.com\/maps\/embed|GMSServices|android\.(?:geo|maps\.v2)\.API_KEY|(?:PUBLIC|VITE|REACT_APP)_\w{0,12}MAPS?_/i,
    block:
      /auth_?Domain|messaging_?Sender_?Id|\b1:\d{6,14}:(?:web|android|ios):|firebase_?(?:config|options)|android\.geo\.API_KEY/i,
    path: /(?:^|\/)(?:google-services[\w.-]*\.json|GoogleService-Info[\w.-]*\.plist|firebase_options\w*\.dart)$/,
  },
  // Search-only keys of Algolia, Typesense and Meilisearch. Azure calls an administrator's key a search key too.
  {
    value: /^[A-Za-z\d]{32}$|^[\da-f]{64}$/,
    line: /search_?only|(?:algolia|typesense|meili)\w{0,12}search_?(?:api_?)?key|docsearch/i,
    block: /\bindex_?name\b|docsearch|\bapp_?Id\W{2,5}[A-Z\d]{10}\W/i,
  },
  // Counters of visits and errors, which only take events in.
  { value: HEX_32, line: ANALYTICS, block: ANALYTICS },
  { value: HEX_32, line: /rollbar\w{0,12}client|post_client_item|facebook_?client_?token/i, block: /captureUncaught/ },
  { value: /^[A-Za-z\d]{32}$/, line: /segment\w{0,12}write_?key|analytics\.(?:load\(|_writeKey)/i },
  {
    value: /^[\da-f]{40}$/,
    line: /(?:io\.fabric|com\.crashlytics)\.ApiKey/,
    block: /(?:io\.fabric|com\.crashlytics)\.ApiKey/,
  },
  { value: /^pub[\da-f]{32}$/, line: /client_?token/i },
  { value: UUID, line: /instrumentation_?key/i },
  { value: /^[\da-f]{10}$/, line: /NREUM/ },
  // A Sentry DSN with no secret half, on any host.
  { value: HEX_32, line: /https?:\/\/@[\w.:/-]{1,100}\/\d{1,20}(?![\w/.])/ },
  // The widget's half of reCAPTCHA, hCaptcha and Turnstile.
  {
    value: /^[\w-]{20,40}$/,
    line: /site_?key["'\]]{0,2} ?[:=,>]{1,2} ?["']?(?:$|["'])|recaptcha\/\w{3,10}\.js\?render=/i,
  },
  // Shops and payments: Shopify's storefront, Adyen and Paddle, Braintree, RevenueCat and Branch.
  { value: HEX_32, line: /storefront[\w-]{0,12}token/i },
  { value: /^(?:live|test)_(?:[A-Z\d]{32}|[\da-f]{27})$/, line: /client_?(?:side_?)?(?:key|token)|paddle/i },
  {
    value: /^(?:production|sandbox)_[a-z\d]{8}_[a-z\d]{16}$|^(?:appl|goog|amzn)_[A-Za-z]{27}$|^key_live_\w{32}$/,
    line: /^/,
  },
  // Feature flags and channels: Statsig and Pusher.
  { value: /^client-[A-Za-z\d]{42,43}$/, line: /^/ },
  { value: /^[\da-f]{20}$/, line: /pusher\w{0,8}key|new Pusher\(/i },
  // What a page hands to another site's script, and the badge of a private repository.
  {
    value: /^[\w+/=-]{8,64}$/,
    line: /\sdata-(?:api-?)?(?:key|token)=["']{2}[^<>]*\ssrc=|<script [^<>]*src=[^<>]*\sdata-(?:api-?)?(?:key|token)=["']{2}/,
  },
  { value: /^[A-Za-z\d]{10}$/, line: /badge\.svg\?token=/ },
];

const BLOCK_REACH = 400;
const NAME_BEFORE = /([\w.-]*)[^\w.-]{0,12}$/;
const NAME_REACH = 60;
const PLAIN_NAME = /^(?:api_?key|key|(?:access_?)?token|value|setApiKey)$/i;
const KEPT_ON_SERVERS = /secret|private|server|admin|master|password|personal|auth_?token|management/i;

/** The text between the nearest brackets or blank lines. */
function blockAround(text: string, start: number, end: number): string {
  const before = text.slice(Math.max(0, start - BLOCK_REACH), start);
  const after = text.slice(end, end + BLOCK_REACH);
  return `${before.split(/[};]|\n\s*\n/).at(-1)} ${after.split(/[{};]|\n\s*\n/, 1)[0]}`;
}

export function isClientKey({ value, text, match: { start, end } }: Hit, path: string): boolean {
  const kinds = CLIENT_KEYS.filter((kind) => kind.value.test(value));
  if (kinds.length === 0) return false;
  const before = lineBefore(text, start);
  const name = NAME_BEFORE.exec(before.slice(-NAME_REACH))?.[1] ?? '';
  if (KEPT_ON_SERVERS.test(name)) return false;
  const line = before + lineAfter(text, end);
  const block = PLAIN_NAME.test(name) ? blockAround(text, start, end) : '';
  const isForClients = !KEPT_ON_SERVERS.test(block);
  return kinds.some(
    (kind) => kind.path?.test(path) || kind.line?.test(line) || (isForClients && kind.block?.test(block)),
  );
}
