/** Passwords and keys that well-known functions take by position. */
import { isTestOrDocs } from '../../text/path-class.js';
import { passwordShapeOf } from '../../text/shape.js';
import type { Rule, RuleMatch } from '../rule.js';
import { readQuoted } from './literals.js';
import { readName } from './names.js';
import { isOpaque, isPlausible } from './plausible.js';

const MAX_ARGUMENTS_LENGTH = 400;
const GENERATED_KEY = /^[\w+/=-]{20,200}$/;
const ARGUMENT_PART = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|,\s*|[()[\]{}]/g;

/** Where the argument with this index starts, for a list that starts at `from`. */
function startOfArgument(text: string, from: number, index: number): number | undefined {
  if (index === 0) return from;
  let [depth, passed] = [0, 0];
  for (const part of text.slice(from, from + MAX_ARGUMENTS_LENGTH).matchAll(ARGUMENT_PART)) {
    const first = part[0][0] as string;
    if ('([{'.includes(first)) depth++;
    else if (')]}'.includes(first) && depth-- === 0) return undefined;
    else if (first === ',' && depth === 0 && ++passed === index) return from + part.index + part[0].length;
  }
  return undefined;
}

type CallRule = Pick<Rule, 'id' | 'title' | 'anchors' | 'examples' | 'nearMisses'> & {
  readonly holds: 'password' | 'token';
  /** For each position, the functions that take the credential there. */
  readonly callees: readonly (string | undefined)[];
  /** For functions that take other things there too. */
  readonly accepts?: (value: string) => boolean;
};

function callRule({ holds, callees, accepts, ...rule }: CallRule): Rule {
  const extract = (found: RegExpExecArray, path: string): RuleMatch[] => {
    const text = found.input;
    const from = found.index + found[0].length;
    const at = startOfArgument(text, from, found.findLastIndex((group) => group !== undefined) - 1);
    const literal = at === undefined ? undefined : readQuoted(text, at);
    if (!literal) return [];
    const value = text.slice(literal.start, literal.end);
    if (accepts?.(value) === false) return [];
    // After a variable, a word is as likely a scheme or a role. In a fixture it is not worth the guess.
    const followsText = /^[bu]?["'][^,]*, ?$/.test(text.slice(from, at));
    const isWorthIt =
      followsText || isOpaque(value) || (!isTestOrDocs(path) && (/\d/.test(value) || holds === 'token'));
    return isWorthIt && isPlausible(value, readName(holds)) ? [{ ...literal, name: holds, form: 'login' }] : [];
  };
  const groups = callees.map((names) => `(${names ?? '(?!)'})`).join('|');
  const pattern = new RegExp(String.raw`(?:${groups})\(\s{0,40}`, 'i');
  return { kind: 'generic', label: 'generic-secret', ...rule, pattern, extract, reach: 'near' };
}

export const callRules: readonly Rule[] = [
  callRule({
    id: 'login-arguments',
    title: 'Password passed after a user name',
    holds: 'password',
    anchors: [
      ...['credential', 'auth', 'login(', 'UserPassword(', 'WiFi.begin(', 'store.load(', 'getConnection(', 'mysqli'],
      ...['mysql_connect(', 'PDO(', 'Sequelize(', 'FTP(', 'FTP_TLS(', 'DBI->', 'create_user(', 'create_superuser('],
      ...['ldap_bind(', 'hexdigest('],
    ],
    callees: [
      // Digests are compared so that the time taken tells nothing.
      String.raw`hexdigest(?<=pass\w{0,8}\),\s{0,40}[\w:.]{1,40})`,
      String.raw`(?:credentials?|(?<!Plain)auth(?:enticat(?:e|ion(?:Token)?|or)|Handler)?|login)(?: ?= ?)?|UserPassword|WiFi\.begin|store\.load`,
      String.raw`getConnection|mysqli?_connect|mysqli|PDO|Sequelize|\bFTP(?:_TLS)?|(?<=Plain)Auth|DBI->connect|create_(?:super)?user|ldap_bind`,
    ],
    examples: [
      'new NetworkCredential("app", "{alnum:20}")',
      'get(url, auth=("app", "{alnum:20}"))',
      'new PDO(dsn("shop", 2), $user, "{alnum:20}")',
    ],
    nearMisses: ['new NetworkCredential("app", password)', 'authenticate(request, "basic")'],
  }),
  callRule({
    id: 'signing-argument',
    title: 'Key passed to a signing or encrypting function',
    holds: 'token',
    anchors: [
      ...['jwt.', 'createHmac(', 'hmac', 'Fernet(', 'AES.', 'SecretKeySpec(', 'SymmetricSecurityKey(', 'cookieParser('],
      ...['createCipheriv(', 'createDecipheriv(', 'signWith(', 'hash_hmac('],
    ],
    callees: [
      String.raw`hmac\.new|HMAC(?:256|384|512)|hmacShaKeyFor|Fernet|AES\.new(?:Cipher)?|SecretKeySpec|SymmetricSecurityKey|cookieParser`,
      String.raw`jwt\.(?:sign|verify|encode|decode)|createHmac|create(?:De)?cipheriv|AES\.(?:en|de)crypt|signWith`,
      'hash_hmac',
    ],
    examples: ['jwt.sign({ sub: id }, "{alnum:32}")', "createHmac('sha256', '{alnum:32}')", 'Fernet(b"{urlsafe:43}=")'],
    nearMisses: ['jwt.sign(claims, secret)', 'new SecretKeySpec(bytes, "HmacSHA256")'],
  }),
  callRule({
    id: 'client-argument',
    title: "Key passed to a service's client",
    holds: 'token',
    anchors: ['client(', 'client.new(', 'bot(', 'api(', 'stripe(', 'captcha(', 'resend(', 'svix(', 'sign('],
    callees: [
      String.raw`(?<!(?:get|find|delete|remove|load|update)\w{0,20})(?:client(?:\.new)?|bot|api|stripe|(?<=new [\w\\]{0,20})captcha|resend|svix)`,
      String.raw`(?<![\w.])sign`,
    ],
    accepts: (value) => GENERATED_KEY.test(value) && passwordShapeOf(value) === 'random',
    examples: ['new BillingClient("{alnum:32}")', 'Billing::Client.new("{hex:40}")', 'sign(claims, "{alnum:32}")'],
    nearMisses: ['new BillingClient("production-eu-west-primary")', 'getClient("{uuid}")'],
  }),
];
