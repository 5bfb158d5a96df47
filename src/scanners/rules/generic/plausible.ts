/** Cheap tests that rule out what cannot be a credential before it costs a hit. */
import { profileWords } from '../../text/words.js';
import type { Name } from './names.js';
import { isPassphrase } from './passphrase.js';

const MIN_PASSWORD_LENGTH = 4;
const MIN_SECRET_LENGTH = 6;
const MIN_OPAQUE_LENGTH = 8;
const MIN_LETTERS_ONLY_LENGTH = 12;
const MIN_BYTES_LENGTH = 32;
const MAX_PASSWORD_WORDS = 4;
const MAX_PASSPHRASE_WORDS = 12;
/** Under these names a whole sentence may be the credential. */
const PHRASE_NAME = /pass_?phrase$|psk$/;
const MAX_OPAQUE_WORDINESS = 0.6;
const MAX_OPAQUE_BITS = 4;

const KEYWORD =
  /^(?:true|false|null|none|nil|undefined|string|str|bool(?:ean)?|number|integer|object|bytes|text|required|optional|empty|enabled?|disabled?|always|never|void|this|self|include|omit|same-origin|ascii|base64|binary|on_create)[!?]?$/i;
/** Starts like an operator, a variable, a path or a URL, or is what lies between two concatenated strings. */
const EXPRESSION =
  /^(?:\s|[+.] ?[A-Za-z_$.()]{1,60}\d? ?[+.]$|[+.|&=<>?*-]{1,2} |\$[{(]|\{[{%]|<[%?]|#\{|(?:~|\.{1,2})\/|[a-z][a-z\d+]{1,12}:\/\/|--[a-z]|0x[\dA-Fa-f]{1,8}[uUL]{0,3}$)/;
/** So does a generated password, now and then. */
const CLOSES_EXPRESSION = /^[,)\]:;]/;
/** Bytes as escapes, or in hex with a separator. */
const BYTES = /^(?:[!-~]{0,4}\\x[\da-f]{2}){6}|^[\da-f]{2,8}(?: [\da-f]{2,8}){3,}$/i;
/** A call, a concatenation or a regular expression inside the quotes. */
const CODE = /^["'] ?[+.] ?[$\w]|[a-z]{3}\(\)|\[\^?(?:a-z|A-Z|0-9|\\)|^\^.*\$$|\(\?[:=!<P]/;
const LETTERS_AND_DIGITS = /^(?=.*[a-z]{3})(?=.*\d)[!-~]{6,40}$/i;
const NOT_OPAQUE =
  /[\s\x80-\xff]|^[\d.:/TZ+-]{1,15}$|^[a-z]{1,12}\d{1,4}$|^[a-z]{2,}(?:,[a-z]{2,})+$|^[A-Z]{2,10}(?:_[A-Z]{2,10}\d{0,5})+$|::|\(\)|\\[A-Za-z]{3}/;

/** Has no blank, and is not made of words. */
export function isOpaque(value: string): boolean {
  if (value.length < MIN_OPAQUE_LENGTH || NOT_OPAQUE.test(value)) return false;
  const { share, bits } = profileWords(value);
  return bits < MAX_OPAQUE_BITS && (share < MAX_OPAQUE_WORDINESS || bits < -value.length / 2);
}

const isGenerated = (value: string): boolean => isOpaque(value) && profileWords(value).bits < -value.length;

/** Any word can be a password. The less a name promises, the more its value must look like a credential. */
export function isPlausible(value: string, { role, words: name }: Name): boolean {
  if (value.length < MIN_PASSWORD_LENGTH || EXPRESSION.test(value) || CODE.test(value) || KEYWORD.test(value))
    return false;
  if (CLOSES_EXPRESSION.test(value)) return value.length >= MIN_LETTERS_ONLY_LENGTH && isGenerated(value);
  if (value.length >= MIN_BYTES_LENGTH && BYTES.test(value)) return true;
  if (role === 'related' && name.includes('passw') && LETTERS_AND_DIGITS.test(value)) return true;
  if (role === 'key' || role === 'auth' || role === 'session' || role === 'related') {
    return isOpaque(value) && (/[\d=]/.test(value) || value.length >= MIN_LETTERS_ONLY_LENGTH);
  }
  if (role !== 'password' && value.length < MIN_SECRET_LENGTH) return false;
  if (isPassphrase(value)) return role !== 'token';
  const words = value.split(' ', MAX_PASSPHRASE_WORDS + 1).length;
  if (PHRASE_NAME.test(name) && !/pass|[.:?]$/i.test(value)) return words <= MAX_PASSPHRASE_WORDS;
  return words <= (role === 'password' || role === 'secret' ? MAX_PASSWORD_WORDS : 1);
}
