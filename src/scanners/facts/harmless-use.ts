/** Uses of a credential's vocabulary that are common in the wild and too rare in labelled data for the scorer to learn. */
import type { FactId } from '../../domain/facts.js';
import type { Evidence } from './scorer/evidence.js';

const LANGUAGE = 'ar|cs|da|de|el|en|es|fa|fi|fr|he|hu|it|ja|ko|nl|pl|pt|ro|ru|sv|th|tr|uk|vi|zh';
const TRANSLATIONS = new RegExp(
  String.raw`(?:^|/)(?:locales?|i18n|l10n|langs?|languages?|translations?|values-[a-z]{2}[\w-]*|[\w-]+\.lproj)/|` +
    String.raw`\.(?:pot?|xliff?|xlf|resx|arb|strings)$|(?:^|/)messages[\w-]*\.properties$|` +
    String.raw`(?:^|[/._])(?:${LANGUAGE})(?:[_-][a-z]{2,4})?\.(?:json|ya?ml|properties|[jt]s)$`,
  'i',
);
/** A `primary_key` or a `facebook_page_token` may well be a credential, so neither is here. */
const HANDLE =
  /(?:^page|(?:^|_)(?:next_page|pagination|continuation|cancel(?:lation)?|idempotency|creation|client_request|dest(?:ination)?|cache|partition|sort|row|object|correlation|site|publishable|resource|form|web_socket|recv|lock|routing|locator|revision))_?(?:key|token)s?$|(?:^|_)project_?keys?$|(?:^|_)(?:hashed|encrypted|wrapped)_|_(?:digest|checksum|sha|md)$/;
/** A manifest that maps file names to their digests. */
const PATH_AS_NAME = /\w\/[\w.-]+["']?: ?["']?$/;
const DIGEST = /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/;
/** There a name such as `js-tokens` is a package's, and its value is a version or a digest. */
const LOCK_FILE = /(?:\.lock|-lock\.(?:json|ya?ml)|\.lock\.json|go\.sum)$/;
/** `registry/auth:TAG`. */
const IMAGE_AS_NAME = /\b(?:image:|FROM) +["']?[\w./-]+:$/;
const SIGNER = /gpg|pgp|apt_|repo_?key|signing_?key|release_key/;
const FINGERPRINT = /^(?:0x)?(?:[\dA-F]{16}|[\dA-F]{40})$/;
const GRAMMAR_KEYWORD = /^[A-Z][A-Z_-]{3,14}$/;
const FAILURE = /(?:^|_)(?:err|error|invalid|wrong|bad|expired|missing)_/;
const ERROR_CODE = /^[A-Z]{0,8}[_-]?\d{3,5}$/;
const MIN_WORD_LENGTH = 4;
/** Mostly letters from outside ASCII, as they are or escaped. */
const FOREIGN_TEXT = /^[A-Za-z ]{0,12}(?:(?:[^\0-\xff]|\\u(?!00)[\dA-Fa-f]{4})[A-Za-z ,.:!?]{0,12}){2}/;

function isIdentifier({ name, value, before, path, match: { form } }: Evidence): boolean {
  if (HANDLE.test(name.words) || IMAGE_AS_NAME.test(before)) return true;
  if (name.words === 'token' && GRAMMAR_KEYWORD.test(value)) return true;
  if (FAILURE.test(name.words) && ERROR_CODE.test(value)) return true;
  if (form === 'colon' && LOCK_FILE.test(path)) return true;
  return (DIGEST.test(value) && PATH_AS_NAME.test(before)) || (SIGNER.test(name.words) && FINGERPRINT.test(value));
}

function isInterfaceText({ value, path, dialect, words, match: { form } }: Evidence): boolean {
  if (form === 'url' || /\d/.test(value.replace(/\\u\w{0,4}/g, ''))) return false;
  if (form === 'colon' && (dialect === 'code' || dialect === 'data') && FOREIGN_TEXT.test(value)) return true;
  const isText = words.runs * MIN_WORD_LENGTH <= value.length || /[^!-~]|\\u/.test(value);
  return isText && TRANSLATIONS.test(path);
}

export function harmlessUse(evidence: Evidence): FactId | undefined {
  if (isIdentifier(evidence)) return 'harmless-name';
  return isInterfaceText(evidence) ? 'translation' : undefined;
}

/** What makes a real credential matter little. */
export function mitigation({ name, value, nearby }: Evidence): FactId | undefined {
  // A documentation site's search key, and a page counter's token.
  const isForBrowsers = name.words === 'api_key' ? /\bindexname: /.test(nearby) : nearby.includes('data-cf-beacon');
  return isForBrowsers && DIGEST.test(value) ? 'public-by-design' : undefined;
}
