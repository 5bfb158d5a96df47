/** What the scorer sees of the value itself. */
import { masked } from '../../../domain/masked.js';
import { entropy, lengthWithoutFiller } from '../../text/shape.js';
import type { Evidence } from './evidence.js';
import { type Feature, matches, topic } from './feature.js';

function share(value: string, first: string, last: string): number {
  const [low, high] = [first.charCodeAt(0), last.charCodeAt(0)];
  let count = 0;
  for (let at = 0; at < value.length; at++) if (value.charCodeAt(at) >= low && value.charCodeAt(at) <= high) count++;
  return count / value.length;
}

/** The share of the value's words that its own name has too. */
function echoOfName({ valueWords, name }: Evidence): number {
  const words = valueWords.split('_');
  return words.filter((word) => word.length > 2 && name.words.includes(word)).length / words.length;
}

/** What people type when any value will do. */
const STOCK_VALUE =
  /^(?:(?:my|test|some|new|old|db|the|your|user|admin|default)_?)?(?:pass(?:word|wd)?|pwd|secret|token|key|test(?:ing)?|admin|root|user(?:name)?|example|foo_?bar|abc(?:d(?:ef?)?)?|)_?(?:\d|12|123(?:4(?:5(?:6(?:7(?:8(?:90?)?)?)?)?)?)?)?$/;
/** 128 to 512 bits, in characters, hex or base64. */
const KEY_LENGTHS = [16, 20, 22, 24, 32, 40, 43, 44, 48, 64, 86, 88, 128];
const DISGUISED_WORD = /p[a@4][s$5]{2}(?:w[o0]rd)?|[s$5][e3]cr[e3][t7]|t[o0]k[e3]n|[a@4]dm[i1]n/;
const CHARACTER_CLASSES = [/[a-z]/, /[A-Z]/, /\d/, /[^\w .-]/];
const CREDENTIAL_WORD = /pass(?:word|wd|phrase)?|pwd|secret|token|key|auth|credentials?/g;

export function listValueFeatures(): Feature[] {
  return [
    ...topic(masked`its length`, {
      length: ({ length }) => length,
      'key-sized': ({ length }) => KEY_LENGTHS.includes(length),
    }),
    ...topic(masked`its mix of characters`, {
      digits: ({ value }) => share(value, '0', '9'),
      capitals: ({ value }) => share(value, 'A', 'Z'),
      'lower-case': ({ value }) => share(value, 'a', 'z'),
      hex: matches('value', /^[\da-f]+$/i),
      uuid: matches('value', /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i),
      padded: matches('value', /^[\w+/-]+={1,2}$/),
      blank: matches('value', / /),
      underscore: matches('value', /_/),
      dash: matches('value', /-/),
      dot: matches('value', /\./),
      slash: matches('value', /[/\\]/),
      colon: matches('value', /[:=,;]./),
      bracket: matches('value', /[()[\]{}<>]/),
      symbol: matches('value', /[!@#$%^&*?~]/),
      foreign: matches('value', /[^\0-\x7f]/),
      'word-then-digits': matches('value', /^[A-Za-z]{3,}[_@-]?\d+\W?$/),
      'camel-case': matches('value', /^[A-Za-z][a-z]+(?:[A-Z][a-z]+)+$/),
      capitalised: matches('value', /^[A-Z][a-z]+(?: |$)/),
      'odd-start': matches('value', /^[^A-Za-z\d]/),
      'ends-sentence': matches('value', /[.:?]$/),
      classes: ({ value }) => CHARACTER_CLASSES.filter((pattern) => pattern.test(value)).length,
      parts: ({ valueWords }) => valueWords.split('_').length,
      'joined-words': matches('value', /^[a-z]+(?:[_.-][a-z]+)+$/i),
      'one-word': matches('value', /^[a-z]+$/),
      'percent-encoded': matches('value', /%[\dA-F]{2}/i),
      'hash-prefix': matches('value', /^\$\w{1,8}\$|^\{\w+\}/),
      'encodes-text': ({ encodedText }) => encodedText !== undefined,
      'digit-for-letter': matches('value', /[a-z][01345@$]{1,2}[a-z]/i),
    }),
    ...topic(masked`how random it is`, {
      entropy: ({ value }) => entropy(value),
      evenness: ({ value }) => entropy(value) / Math.log2(value.length),
      substance: ({ value }) => lengthWithoutFiller(value) / value.length,
      random: ({ shape }) => shape === 'random',
      'word-share': ({ words }) => words.share,
      'word-bits': ({ words }) => words.bits,
      'word-bits-each': ({ words, value }) => words.bits / value.length,
      runs: ({ words }) => words.runs,
      'run-length': ({ words, value }) => value.length / Math.max(1, words.runs),
      'longest-word': ({ words }) => words.longestWord,
    }),
    ...topic(masked`the kind of words in it`, {
      'says-password': matches('valueWords', /pass|pwd/),
      'says-secret': matches('valueWords', /secret/),
      'says-token': matches('valueWords', /token|key|auth|credential/),
      'says-more': ({ valueWords }) => valueWords.replace(CREDENTIAL_WORD, '').replaceAll('_', '').length,
      'says-test': matches('valueWords', /test|fake|dummy|mock|example|sample|demo/),
      'says-anything': matches('valueWords', /foo|bar|baz|abc|xyz|xxx|asdf|qwer|blah|value/),
      'says-whose': matches('valueWords', /^(?:my|your|some|the|a_|an_|other|another|new|old)/),
      'says-wrong': matches('valueWords', /invalid|wrong|bad|incorrect|not|expired|valid/),
      'says-account': matches('valueWords', /^(?:admin|root|user|guest|default)/),
      'says-change': matches('valueWords', /change|replace|here|enter/),
      'says-strong': matches('valueWords', /super|top|very|strong|secure/),
      'says-service': matches('valueWords', /sql|postgres|redis|mongo|oracle|rabbit|db|smtp|ldap/),
      disguised: ({ valueWords }) => /[^a-z]/.test(DISGUISED_WORD.exec(valueWords)?.[0] ?? ''),
      'is-name': ({ valueWords, name }) => name.words.replaceAll('_', '').endsWith(valueWords.replaceAll('_', '')),
      stock: ({ valueWords }) => STOCK_VALUE.test(valueWords),
      'only-credential-word': matches('valueWords', /^(?:pass(?:word|wd)?|secret|token)$/),
      counts: matches('value', /123|987|000|111/),
      'echoes-name': echoOfName,
    }),
  ];
}
