/**
 * What is raised whatever the scorer says. Its labels are mostly of tests and examples, and lack whole kinds of syntax,
 * so it underrates a password that a person chose and put to real use.
 */

import { isTestOrDocs } from '../text/path-class.js';
import type { Evidence } from './scorer/evidence.js';

const MIN_RANDOM_LENGTH = 16;
/** Other calls, such as `findToken`, may take an id. */
const SETTER = /(?:^|_)(?:set|with)_|(?:^|_)(?:password|client_secret|api_key)$/;
const CHECKER = /(?:^|_)(?:get|find|hash|check|verify|validate|reset|forgot)_/;
/** In `checkPassword("password", hash)` the first string is no name. */
const PASSWORD_CALL = /pass\w{0,12}\(["']\w+["'], ?["']$/i;
const SIGNING_SECRET =
  /(?:jwt|session|cookie|app|signing|webhook|client)_secret|^secret_key|(?:encryption|signing)_key/;
const ABOUT_CREDENTIALS =
  /pass|pwd|secret|token|key|auth|test|example|change|dummy|develop|default|sha\d|md5|base64|utf/;
const WORD_AND_DIGITS = /^(?=.*[A-Za-z]{3})(?=.*\d)[\w!@#$%^&*+-]{6,}$/;
/** Such as `backup_s3_bucket`, where a digit is part of a word and no number was added. */
const IDENTIFIER = /^[a-z]+\d?(?:_(?:[a-z]+\d?|\d[a-z]+))+$/;
const PASSPHRASE = /^[A-Za-z]{3,}(?:-[A-Za-z]{3,}){3,}$/;
const SHORT_AND_MIXED = /^(?=.*[a-z])(?=.*[A-Z])[A-Za-z\d]{8,15}$/;
const ONE_WORD = /^[\w!@#$%^&*+.-]+$/;

function isGiven({ match: { form }, name, before }: Evidence): boolean {
  if (form === 'call') return SETTER.test(name.words) && !CHECKER.test(name.words);
  return form !== 'pair' || !PASSWORD_CALL.test(before);
}

const isGenerated = ({ shape, length, value }: Evidence): boolean =>
  shape === 'random' && length >= MIN_RANDOM_LENGTH && /^[!-~]+$/.test(value);

export function isChosenPassword({ name, value, valueWords, words, host, path, place }: Evidence): boolean {
  if (isTestOrDocs(path) || place.includes('path-vendored') || ABOUT_CREDENTIALS.test(valueWords)) return false;
  if (host === 'remote' && name.role === 'password') return ONE_WORD.test(value);
  if (SHORT_AND_MIXED.test(value) && words.bits < -value.length) return true;
  const isChosenByPeople = (name.role === 'password' || SIGNING_SECRET.test(name.words)) && !IDENTIFIER.test(value);
  return isChosenByPeople && (WORD_AND_DIGITS.test(value) || PASSPHRASE.test(value));
}

export const isLongAndRandom = (evidence: Evidence): boolean => isGiven(evidence) && isGenerated(evidence);

export function isBeyondDoubt(evidence: Evidence): boolean {
  const { name, before } = evidence;
  const isSessionCookie = name.role === 'session' && /\bCookie: /.test(before);
  if (!(name.strong || isSessionCookie) || !isGiven(evidence)) return false;
  return isGenerated(evidence) || isChosenPassword(evidence);
}
