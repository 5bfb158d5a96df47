/** Secrets that an application or its second factor is set up with. */
import { isTestOrDocs } from '../../text/path-class.js';
import { shapeOf } from '../../text/shape.js';
import type { Rule, RuleMatch } from '../rule.js';
import { provider } from './provider.js';
import { onGitHub } from './sources.js';

/** Libraries for one-time passwords are full of made-up addresses, which are left to the generic rules. */
function readSeed({ indices }: RegExpExecArray, path: string): RuleMatch[] {
  const [start, end] = indices?.groups?.value ?? [0, 0];
  return isTestOrDocs(path) ? [] : [{ start, end }];
}

export const applicationRules: readonly Rule[] = [
  provider({
    id: 'otpauth-secret',
    title: 'Seed of one-time passwords',
    anchors: ['otpauth://', 'otpauth-migration://'],
    pattern:
      /otpauth(?::\/\/[ht]otp\/[^\n"'?]{0,200}\?(?:[^\s"']{0,200}?[&;])?secret=(?=[a-z2-7]{16})|-migration:\/\/offline\?data=)(?<value>[\w%+/]{16,4096})/i,
    extract: readSeed,
    reach: 'near',
    reference: 'https://github.com/google/google-authenticator/wiki/Key-Uri-Format',
    examples: ['otpauth://totp/Acme:ops?secret={base32:32}&issuer=Acme', 'otpauth-migration://offline?data={alnum:80}'],
    nearMisses: ['otpauth://totp/Acme:ops?secret=${seed}', 'otpauth://totp/Acme:ops?secret={x:32}'],
  }),
  provider({
    id: 'wordpress-salt',
    title: 'WordPress key or salt',
    anchors: ['AUTH_KEY', 'AUTH_SALT', 'LOGGED_IN_', 'NONCE_KEY', 'NONCE_SALT'],
    // They hold spaces and any punctuation, which no generic rule would take for one value.
    pattern:
      /(?:AUTH|LOGGED_IN|NONCE)_(?:KEY|SALT)["']? {0,20}[,=:] {0,20}["'](?![\w+/=-]{64})(?<value>[ !#-&(-~]{64,65})(?=["'])/,
    validate: (value) => (shapeOf(value) === 'random' && !/\$\{\w{4}|\{\{ /.test(value) ? [] : undefined),
    reference: onGitHub('WordPress/WordPress', 'wp-config-sample.php'),
    examples: ["define('NONCE_SALT', '{alnum:20} <;{alnum:20}$ |{alnum:18}');"],
    nearMisses: ["define('NONCE_SALT', 'put your unique phrase here');"],
  }),
];
