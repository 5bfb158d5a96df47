/** Values that only stand where a credential could: references, placeholders, public keys and plain data. */
import type { FactId } from '../../domain/facts.js';

/** Only interpolation is looked for in a longer value, which keeps the cost of the other patterns bounded. */
const MAX_LENGTH = 200;
const anyOf = (patterns: readonly string[], flags = ''): RegExp => new RegExp(patterns.join('|'), flags);

/** A generated password may hold `$(` or `#{` by chance, so past the start an expression must read like one. */
const EXPRESSION = String.raw`[ .@$]{0,2}(?:[A-Z_]{2}|[A-Za-z][a-z_]{2}|[a-z]{1,2}[ .}]|\d\})`;
const INTERPOLATED = anyOf([
  String.raw`^\\?(?:\$[{(]|\{[{%]|#\{|<[%?])|\$\{\{|<\?(?:php|=)|<%=|%\([a-z_]{2,40}\)s|\\\([a-z]\w{2,40}\)`,
  String.raw`(?:[$#{]\{|\$\()${EXPRESSION}[\w .:|'"/[\]-]{0,80}(?:[})]|$)`,
]);
const REFERENCE = anyOf([
  // A format field, alone or joined to words. `$NAME` depends on the language, and is left to value/variables.ts.
  String.raw`^[\w./:-]*\{[\w.:[\]]*\}[\w./:-]{0,8}$|^[a-z_:-]{0,8}\{[\w.:[]*$|^%\w+%|^[a-z_./:-]*%[-+]?\d?[sdvqx@][a-z_./:%-]*$`,
  String.raw`^(?:@+\w+@+|#+\w+#+|#[a-z]+[_-][a-z_-]+|__\w+__|\[\[.*\]\]|\(\(.*\)\)|[:@*&!][a-z_]+|![A-Z][a-z]+)$`,
  // Where a secret store, the program or the disk keeps it.
  String.raw`^(?:process\.env|os\.environ|import\.meta|(?:env|secrets|vars?|local|data|module|self|this|config|settings)\.[A-Za-z_]+(?:\.\w+)*$)`,
  String.raw`^[A-Za-z][a-z_]+(?:\.[a-z_]{2,})+\(\d{0,3}\)$`,
  '^(?:arn:aws|projects/[^/]+/secrets/|(?:vault|op|ssm|secretsmanager|file|classpath|env):)',
  String.raw`^(?:/[a-z][a-z\d_.-]*){2,}(?:/[A-Z_]+)?/?$|^[A-Z]:\\|\.(?:pem|key|crt|p12|pfx|jks|json|ya?ml|txt|pub|gpg|asc|php|html|js|py|sh|md)(?:#[\w-]+)?$`,
]);
const PLACEHOLDER = anyOf(
  [
    String.raw`^<[^<>]*>$|^<[a-z_ -]+$|(?<![a-z\d])<[a-z _-]{3,}>|^\[[a-z _-]+\]?$|\*{3}|\.{3}|\u2026`,
    String.raw`^(?:[a-z]{1,8}[_-])?x[x\W_]{3,}$|^[^a-z\d\u0080-\uffff]{1,7}$|^(\D)\1+$`,
    '^(?:redacted|masked|hidden|filtered|todo|tbd)$|placeholder|[ _-]here$',
    // A value that was blanked out in its middle, and the bytes that programmers make up.
    'x{8}|(?:dead-?beef-?){2}|^(?:00)?0102030405060708',
    '(?:^|[ _-])(?:your|insert|replace|enter|paste|put)[ _-].*(?:key|token|secret|pass|me)',
  ],
  'i',
);
const ALGORITHM_PART = String.raw`aes|rsa|ecdsa|ecdh|desede|hmac|sha|md|pbkdf|pbe|pkcs|oaep|mgf|cbc|ecb|gcm|ctr|with|and|no|padding|[\d/_-]`;
const PLAIN_DATA = anyOf(
  [
    // A labelled digest, a version, an Ethereum address, a cipher and an alphabet.
    String.raw`^(?:sha(?:1|256|384|512)|md5|h1)[:=-][\w+/=]{20,}$|^[\^~>=v]{0,2} ?\d+\.\d+\.[\dx*]+(?:[-+][\w.]+)?$|^0x[\da-f]{40}$`,
    // The name of a header, a character set, and a TLS cipher suite.
    String.raw`^\W{0,3}x(?:-[a-z]+){0,3}-(?:token|key|secret|auth)\W{0,3}$|^(?:utf|latin|iso|cp|windows)[\d_-]{1,8}$|^(?:tls|ssl)(?:_[a-z\d]{1,8}){3,}$`,
    // A colour, an SVG path, a package's source, a URN and an age recipient.
    String.raw`^#[\da-f]{6}(?:[\da-f]{2})?$|^m-?[\d.]+[, ][\d., mlhvcsqtaz-]+$|^(?:github:[\w.-]+/|npm:@?[\w./-]+@|workspace:\W|urn:\w+:)|^age1[a-z\d]{58}$`,
    // An object identifier or an IP address, and a signature in DER.
    String.raw`^\d{1,3}(?:\.\d{1,6}){3,}$|^304[3-6]02(?:1f|2[01])[\da-f]{128,138}$`,
    `^(?=[a-z]{3})(?:${ALGORITHM_PART}){3,}$|abcdefgh[i-o]{3,7}pqrstuvwxyz.{0,12}abcdefgh[i-o]{3,7}pqrstuvwxyz`,
  ],
  'i',
);

/** An SSH or minisign public key, or the base64 of a PEM certificate or public key. */
const PUBLIC_TEXT = /^(?:(?:ssh-\w+ )?AAAA[BC]3NzaC1|RW[Q-T][\w+/]{53}$|LS0tLS1CRUdJTiB(?:DRVJU|QVUJM))/;
/** In hex: a DER sequence whose first member is a key's algorithm or a certificate's body. */
const PUBLIC_DER = /^30(?:81..|82....|[0-7].)30(?:..06(?:092a864886f70d0101|072a8648ce|032b65)|82....a003)/;

function isPublicKey(value: string): boolean {
  if (value[0] !== 'M') return PUBLIC_TEXT.test(value);
  return PUBLIC_DER.test(Buffer.from(value.slice(0, 24), 'base64').toString('hex'));
}

export function standInFact(value: string): FactId | undefined {
  if (isPublicKey(value)) return 'public-key';
  if (INTERPOLATED.test(value)) return 'reference';
  if (value.length > MAX_LENGTH) return undefined;
  if (REFERENCE.test(value)) return 'reference';
  if (PLACEHOLDER.test(value)) return 'placeholder';
  return PLAIN_DATA.test(value) ? 'plain-data' : undefined;
}
