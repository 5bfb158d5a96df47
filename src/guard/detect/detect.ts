/** Decides which of the engine's hits the guard acts on. No reviewer follows, so facts alone settle each one. */
import { hasFact, settlingFact } from '../../domain/facts.js';
import { Engine } from '../../scanners/engine/engine.js';
import type { Hit } from '../../scanners/engine/hit.js';
import { resolveOverlaps } from '../../scanners/engine/overlaps.js';
import { realEnd } from '../../scanners/engine/value-end.js';
import { assess } from '../../scanners/facts/index.js';
import { BUILTIN_RULES } from '../../scanners/rules/index.js';
import { detectWithoutColours } from './colours.js';
import { isChanceInData, isNamedDigest, settleTwin, withTwins } from './glued.js';
import { bytesToUnits } from './offsets.js';
import { DEFAULT_TYPES, typeOfRule } from './secret-types.js';
import { byPosition, mergeSpans, type Span } from './spans.js';

/** Where the band of values that a scan raises begins. Below it lie the doubted ones, and those that open nothing. */
const MIN_GENERIC_SUSPICION = 0.3;
const MAX_SHORT_PREFIX = 3;
const SUFFIXES: Readonly<Record<string, string>> = { command: 'sh', element: 'xml' };
const BESIDE = 200;
const NOT_ASCII = /[^\0-\x7f]/;
/** As in `connect(password=password)`. */
const KEYWORD_ARGUMENT = /^[a-z_][\w.]*(?:,\s|\))/i;

const engines = new WeakMap<ReadonlySet<string>, Engine>();

function engineFor(types: ReadonlySet<string>): Engine {
  let engine = engines.get(types);
  if (!engine) {
    const rules = BUILTIN_RULES.filter((rule) => types.has(typeOfRule(rule)));
    engine = new Engine(withTwins(rules), { glued: true });
    engines.set(types, engine);
  }
  return engine;
}

/** A payload has no file name to say that it is source code, where what follows `password = ` is an expression. */
function isExpression({ rule, text, value, match: { start, end, quoted } }: Hit, isRandom: boolean): boolean {
  if (rule.id !== 'generic-assignment' || quoted) return false;
  if (text[start - 1] !== ' ') return !isRandom && KEYWORD_ARGUMENT.test(text.slice(start, end + 2));
  const operator = /^[a-z_]\w*(?:\.\w+)*(->|[([,;])/i.exec(value + (text[end] ?? ''))?.[1];
  return operator === '->' || (operator !== undefined && !isRandom);
}

/** A scan also goes by the kind of file, so a value is judged again as if it stood in the kind that it suggests. */
function likelyFileOf({ match: { quoted, form } }: Hit): string {
  return `payload.${(form && SUFFIXES[form]) ?? (quoted ? 'py' : form === 'colon' ? 'yml' : 'ini')}`;
}

/** A scan knows a file of translations by its path. Here the sign is foreign words, with more of them beside. */
function isTranslation({ text, value, match: { start, end } }: Hit): boolean {
  const beside = text.slice(Math.max(0, start - BESIDE), start) + text.slice(end, end + BESIDE);
  return NOT_ASCII.test(value) && !/\d/.test(value) && NOT_ASCII.test(beside);
}

function isSecret(hit: Hit): boolean {
  const prefixLength = hit.value.length - (hit.match.body?.length ?? 0);
  if (prefixLength <= MAX_SHORT_PREFIX && isNamedDigest(hit)) return false;
  if (hit.rule.kind === 'provider' && isChanceInData(hit)) return false;
  const { facts, suspicion } = assess(hit, '');
  if (settlingFact(facts)) return false;
  if (hit.rule.kind !== 'generic') return true;
  const isRandom = hasFact(facts, 'random-body');
  if (isExpression(hit, isRandom) || isTranslation(hit) || (!isRandom && hasFact(facts, 'local-host'))) return false;
  if (suspicion >= MIN_GENERIC_SUSPICION) return true;
  return assess(hit, likelyFileOf(hit)).suspicion >= MIN_GENERIC_SUSPICION;
}

/**
 * The strongest hit speaks for its span. A weaker one still counts where it would otherwise get away: when it reaches
 * past the stronger one, as the second of two glued tokens does, or when a placeholder is wrapped around it.
 */
function secretsOfGroup(strongest: Hit, weaker: readonly Hit[]): Hit[] {
  const secrets: Hit[] = [];
  for (const hit of [strongest, ...weaker]) {
    if (hit.rule.kind === 'generic' && strongest.rule.kind !== 'generic') continue;
    const covers = (other: Hit): boolean =>
      hit.rule.kind === 'generic' || (other.start <= hit.start && hit.end <= other.end);
    if (!secrets.some(covers) && isSecret(hit)) secrets.push(hit);
  }
  return secrets;
}

function detect(bytes: Buffer, text: string, types: ReadonlySet<string>): Span[] {
  return resolveOverlaps(engineFor(types).match(bytes, '', text).flatMap(settleTwin))
    .flatMap(({ hit, overlapping }) => secretsOfGroup(hit, overlapping))
    .map((hit) => ({ type: typeOfRule(hit.rule), start: hit.start, end: realEnd(text, hit) }));
}

/** Byte offsets, in order of position. `text` is `bytes` as one character a byte. */
export function detectInBytes(bytes: Buffer, types: ReadonlySet<string>, text = bytes.toString('latin1')): Span[] {
  const spans = detect(bytes, text, types);
  const uncoloured = detectWithoutColours(text, (plain) => detect(Buffer.from(plain, 'latin1'), plain, types));
  return (uncoloured.length > 0 ? mergeSpans([...spans, ...uncoloured]) : spans).sort(byPosition);
}

/** String indices, in order of position. */
export function detectInText(text: string, types: ReadonlySet<string> = DEFAULT_TYPES): Span[] {
  const bytes = Buffer.from(text);
  const isAscii = bytes.length === text.length;
  return isAscii ? detectInBytes(bytes, types, text) : bytesToUnits(bytes, detectInBytes(bytes, types));
}
