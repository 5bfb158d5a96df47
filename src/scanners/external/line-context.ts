/**
 * What the line says of a value that only an outside scanner found. Those scanners also go by entropy alone, or by a
 * provider's name anywhere nearby, and so report digests and ids that our own rules never meet.
 */
import type { FactId } from '../../domain/facts.js';
import type { Span } from '../../domain/spans.js';
import { standInFact } from '../facts/stand-ins.js';
import { lineAfter, lineBefore } from '../rules/generic/line.js';
import { readName } from '../rules/generic/names.js';
import type { RuleMatch } from '../rules/rule.js';

export interface Setting {
  readonly facts: readonly FactId[];
  /** With a form, the scorer judges a hit as it does those of our own generic rules. */
  readonly syntax?: Pick<RuleMatch, 'name' | 'form' | 'quoted'>;
}

const NAMED = /([\w.-]{1,64})["'\]]{0,2}\s{0,8}(:=|=>|[:=( ])\s{0,8}([a-z]?["'`]{1,2})?$/;
const URL_USER = /:\/\/[^\s:/@]*:$/;
const IDENTIFIER =
  /(?:^|_)(?:sha\w*|md|hash|digest|checksum|integrity|etag|fingerprint|thumbprint|rev(?:ision)?|ref|commit|uuid|guid|nonce)s?$/;
/** As in `actions/checkout@`, `/commit/` and `sha256:`. */
const LEADS_TO_DIGEST = /(?:\w@|\/(?:commits?|blob|tree|raw|archive|compare)\/|sha\d+[:=])$/;
const DIGEST = /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{96}|[\da-f]{128})$/i;

/** `isGeneric`: the rule that found it knows no provider. */
export function settingOf(text: string, { start, end }: Span, isGeneric: boolean): Setting {
  const [before, value] = [lineBefore(text, start), text.slice(start, end)];
  const run = `${/[\w+/=-]*$/.exec(before)?.[0]}${value}${/^[\w+/=-]*/.exec(lineAfter(text, end))?.[0]}`;
  if (run !== value && standInFact(run) === 'plain-data') return { facts: ['plain-data'] };
  if (URL_USER.test(before) && text[end] === '@') return { facts: [], syntax: { name: 'password', form: 'url' } };
  const [, name = '', operator = '', quote] = NAMED.exec(before) ?? [];
  const { role, words } = readName(name);
  if (role !== undefined) {
    const form = operator === ':' ? 'colon' : operator === '(' ? 'call' : operator === ' ' ? 'spaced' : 'assignment';
    return isGeneric ? { facts: [], syntax: { name, form, quoted: quote !== undefined } } : { facts: [] };
  }
  if (IDENTIFIER.test(words)) return { facts: ['harmless-name'] };
  const isDigest = DIGEST.test(value) && (LEADS_TO_DIGEST.test(before) || (isGeneric && name === ''));
  return { facts: isDigest ? ['harmless-name'] : [] };
}
