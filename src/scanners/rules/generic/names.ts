/** What a variable, field or option name says about the value that it holds. */
import { FOREIGN_ANCHORS, inEnglish } from './foreign-names.js';

/** `key`, `auth` and `session` name many things that are no secret; a `related` name only mentions a credential. */
export type Role = 'password' | 'secret' | 'token' | 'secret-key' | 'key' | 'auth' | 'session' | 'related';

export interface Name {
  /** Lower case, joined by `_`. */
  readonly words: string;
  readonly role: Role | undefined;
  /** Its role is a credential's, and nothing in it says that the value is public or derived. */
  readonly strong: boolean;
}

export const NAME_ANCHORS = [
  ...['pass', 'pwd', 'psw', '_pw', 'pw ', 'pw=', 'pw:', 'pw"', "pw'", 'psk'],
  ...['secret', 'token', 'key', 'auth', 'cred', 'pepper', 'bearer', 'jwt', 'salt', 'mnemonic'],
  ...FOREIGN_ANCHORS,
  ...['_pat=', '_pat:', '_pat ', '_pat"', '_sk=', '_sk:', '_sk ', '_sk"', 'api=', 'api:', 'api =', 'api"'],
  ...['session', 'sessid', 'sid=', 'seed', 'sig=', 'sig"', 'sig\\'],
];

const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
/** Endings that say how the value is written or which of several it is. */
const NEUTRAL_ENDING =
  /(?:_(?:val(?:ue)?|str(?:ing)?|b|base|hex|bytes|data|raw|plain|text|confirm(?:ation)?|again|old|new|default|prod(?:uction)?|live|dev|staging|test|sys|[a-z]))+$/;
const PASSWORD = '(?:(?<!no)pass_?(?:wor[dt]|wd|phrase|code)|pwd|pswd?|(?:^|_|admin|root|bind)pw|psk)';
const PASS = '(?<!(?:ask|by|com|sur|tres|over|under|multi|low|high|band|render|first|second|last|single|sub|no)_?)pass';
const KEY = '(?<!mon|don|tur|hoc|joc|hot|mic|whis)key';
const KEY_PURPOSE =
  'api|access|secret|private|priv|auth|app|application|client|consumer|master|signing|sign|encryption|encrypt|' +
  'decryption|crypto?|cipher|aes|des|hmac|jwt|licen[sc]e|service|account|shared|subscription|admin|write|deploy|' +
  'security|validation|webhook|developer|merchant|session|cookie|server|ingest|integration|storage|wallet|deployer|signer';
/** One salt for a whole application is a secret. The salt of a single hash is stored beside that hash. */
const APPLICATION_SALT =
  '(?:secret|security|auth|token|session|cookie|encryption|app|api|jwt|hash(?:ids?)?|security_password)_salt';
const ROLES: readonly (readonly [Role, RegExp])[] = [
  ['password', new RegExp(`(?:${PASSWORD}|${PASS})$`)],
  ['secret', /(?:secrets?|(?<![a-z])creds?|credentials?|(?<![a-z])pepper|mnemonic|seed_?phrase)$/],
  ['token', /tokens?$|(?:git_?(?:hub|lab|ea)|gh|azure|devops|ado|docker|access)_pat$/],
  ['secret-key', new RegExp(`(?:${KEY_PURPOSE})_?keys?$|${APPLICATION_SALT}$`)],
  ['key', new RegExp(`${KEY}s?$|(?<![a-z])salt$`)],
  ['auth', /auth(?:ori[sz]ation|entication)?$|(?:^|_)(?:bearer|jwt|api)$|_(?:pat|sk)$/],
  ['session', /(?:session(?:_?id)?|sessid|(?:^|_)(?:sid|sig|seed))$/],
  ['related', new RegExp(`(?:${PASSWORD}|${PASS}|secret|token|${KEY}|auth|credential|jwt)s?(?:_|$)|password|secret`)],
];
const PUBLIC = /pub(?:lic)?_?key|finger_?print|thumb_?print/;
const NOT_SECRET =
  /(?:^|_)(?:public|publishable|pub|page|next|prev|continuation|pagination|sync|cancel(?:lation)?|csrf|xsrf|idempotency|encrypted|hashed|fake|dummy|mock|example|sample)/;
const STRONG_ROLES: readonly (Role | undefined)[] = ['password', 'secret', 'token', 'secret-key'];

/** An environment variable may say whose credential it is after saying what it is: `API_KEY_BILLING`. */
const QUALIFIED = /(?:^|_)(?:PASSWORD|(?:API|SECRET|ACCESS)_(?:KEY|TOKEN)|CLIENT_SECRET)(?:_[A-Z\d]+){1,2}$/;
const DESCRIPTOR =
  /_(?:ids?|name|arn|ur[il]|path|file|dir|hash|sha|md|digest|salt|iv|enc|prefix|suffix|header|param|regex|pattern|format|chars|charset|alphabet|version|type|ref|label|field|hint|guid|uuid)(?:_|$)/;
const AUTHORIZATION = /(?:^|_)authorization$/;

const MAX_REMEMBERED = 20_000;
const remembered = new Map<string, Name>();

function analyse(text: string): Name {
  const words = inEnglish((text.match(WORD) ?? []).join('_').toLowerCase());
  const stem = words.replace(NEUTRAL_ENDING, '');
  const role = PUBLIC.test(words) ? undefined : ROLES.find(([, pattern]) => pattern.test(stem))?.[0];
  const isQualified = role === 'related' && QUALIFIED.test(text) && !DESCRIPTOR.test(words);
  const promises = STRONG_ROLES.includes(role) || isQualified || AUTHORIZATION.test(words);
  return { words, role, strong: promises && !NOT_SECRET.test(words) };
}

export function readName(text: string): Name {
  let name = remembered.get(text);
  if (name === undefined) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    // A copy, because a substring would keep the whole file alive.
    const copy = Buffer.from(text, 'latin1').toString('latin1');
    name = analyse(copy);
    remembered.set(copy, name);
  }
  return name;
}
