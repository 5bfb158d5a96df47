/** The numbers that the scorer sees. Each describes a kind of name, syntax, value or file; none knows a project. */
import { masked } from '../../../domain/masked.js';
import { inComment, openQuote } from '../../rules/generic/line.js';
import { type Feature, matches, nameMatches, oneOf, topic } from './feature.js';
import { listValueFeatures } from './value-features.js';

/** A user name that nobody has, beside which a password is probably made up too. */
const GENERIC_USER = /(?:user(?:_?name)?|login)\W{1,6}(?:my|your|some|test)?[_-]?(?:user|name|login|foo)/;

export function listFeatures(): Feature[] {
  return [
    ...topic(masked`its name`, {
      ...oneOf(
        'role-',
        ['password', 'secret', 'token', 'secret-key', 'key', 'auth', 'session', 'related'],
        (e, role) => e.name.role === role,
      ),
      'name-strong': ({ name }) => name.strong,
      'name-words': ({ name }) => name.words.split('_').length,
      'name-capitals': ({ match }) => !/[a-z]/.test(match.name ?? ''),
      'name-password-in-full': nameMatches(/passw/),
      'name-plural': nameMatches(/(?:key|token|secret|credential)s$/),
      'name-service': nameMatches(
        /sql|postgres|pg|db|database|redis|mongo|ldap|smtp|mail|jdbc|root|admin|store|ftp|proxy/,
      ),
      'name-protocol': nameMatches(/oauth|access|refresh|client|consumer|api|app|jwt|bearer|session/),
      'name-identifier': nameMatches(/(?:^|_)(?:id|ids|name|arn|uuid|guid|index|ref|version|type|url|uri|path|file)$/),
      'name-derived': nameMatches(/hash|sha|md_|digest|fingerprint|checksum|crypted|cipher_?text|encoded|wrapped/),
      'name-public': nameMatches(/pub|cert|site|gpg|host/),
      'name-cursor': nameMatches(/page|next|continu|sync|csrf|xsrf|authenticity|idempot|request|cache/),
      'name-negative': nameMatches(/invalid|wrong|bad|fake|dummy|mock|example|sample|test|expected/),
      'name-repeat': nameMatches(/confirm|again|repeat|(?:^|_)(?:new|old|current)_/),
      'name-cipher': nameMatches(/aes|hmac|sign|crypt|cipher|priv|master|shared/),
      'name-member': ({ match }) => match.name?.includes('.') === true,
      'name-message': nameMatches(
        /err|msg|message|label|hint|forgot|reset|change|enter|show|hide|missing|use_|is_|has_|no_/,
      ),
    }),
    ...topic(masked`the syntax around it`, {
      ...oneOf(
        'form-',
        [
          'assignment',
          'colon',
          'comparison',
          'fallback',
          'pair',
          'call',
          'spaced',
          'flag',
          'element',
          'entry',
          'url',
          'header',
          'command',
          'login',
        ],
        (evidence, form) => evidence.match.form === form,
      ),
      quoted: ({ match }) => match.quoted === true,
      'in-comment': ({ before }) => inComment(before),
      'in-string': ({ before, match }) => openQuote(match.quoted ? before.slice(0, -1) : before) !== undefined,
      'in-query': matches('before', /[?&][\w.-]+=$/),
      'tight-equals': matches('before', /\w=["']?$/),
      wrapped: matches('before', /[=:,] ?[\w.:[\] ]*[([{] ?\w?["']$/),
      setter: matches('before', /(?:set|with|\.)\w*\(["']$/i),
      'ends-line': matches('after', /^["'`]?[,;]?\s*\\?$/),
      concatenated: matches('after', /^["'`] ?[+.%*] /),
      'prose-follows': matches('after', /^[.,]? [a-z]+ [a-z]/i),
      constant: matches('before', /\b(?:const|final|static|define|val)\b/),
      'name-quoted': matches('before', /["']\]? ?(?::|=>?) ?\\?["']?$/),
      'text-after': ({ after }) => after.length,
      'text-before': ({ before }) => before.trimStart().length,
      decoded: ({ decoded }) => decoded,
    }),
    ...listValueFeatures(),
    ...topic(masked`the lines around it`, {
      'repeated-nearby': ({ nearby, value }) => nearby.includes(value.toLowerCase()),
      'user-nearby': matches('nearby', /user|login|email/),
      'service-nearby': matches('nearby', /host|port\b|database|sql|postgres|docker/),
      'client-nearby': matches('nearby', /client_?id|app_?id|consumer|oauth|access_?key|expires/),
      'crypto-nearby': matches('nearby', /crypt|cipher|hmac|aes|sign/),
      asserted: matches('before', /assert|expect|should|equal/i),
      'generic-user': matches('before', /\/\/(?:my|your)?_?(?:user(?:name|id)?|foo|login):$/i),
      'generic-user-nearby': matches('nearby', GENERIC_USER),
      'template-nearby': matches('nearby', /["' =](?:my|your|some)[_-]?[a-z]{2}|xxx|["' =]<[a-z_ -]+>|\.\.\./),
      'foo-nearby': matches('nearby', /\b(?:foo|bar|baz)/),
      'example-on-line': ({ before, after }) => /example|contoso|domain\./i.test(before + after),
      'example-nearby': matches('nearby', /example/),
      'address-nearby': matches('nearby', /\d\.\d+\.\d+\.\d|localhost/),
      'random-nearby': matches('nearby', /\d[a-z]{1,4}\d{1,4}[a-z]{1,4}\d{1,4}[a-z]/),
      'failure-nearby': matches('nearby', /invalid|error|fail|wrong|raise|throw/),
      'local-host': ({ host }) => host === 'local',
      'remote-host': ({ host }) => host === 'remote',
    }),
    ...topic(masked`the kind of file`, {
      ...oneOf('', ['path-test', 'path-docs', 'path-vendored', 'path-config', 'path-source'], (e, id) =>
        e.place.includes(id),
      ),
      'path-template': matches('path', /example|sample|template|\.dist$|default/i),
      'path-deployment': matches('path', /docker|compose|travis|workflows|\bci\b|\.env|k8s|helm|ansible/i),
      ...oneOf(
        'dialect-',
        ['code', 'prose', 'shell', 'yaml', 'data', 'settings'],
        (e, dialect) => e.dialect === dialect,
      ),
    }),
  ];
}
