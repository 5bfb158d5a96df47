/** The only maker of `Masked` text from anything that we did not write ourselves. */
import { type Fact, hasFact, settlingFact } from '../../domain/facts.js';
import type { Masked, Masker } from '../../domain/masked.js';
import type { SecretKind } from '../../domain/secret.js';
import { HIDDEN, hideSpans, type Span } from '../../domain/spans.js';
import type { Surroundings } from '../collect/context/index.js';
import { type PackedParts, unpack } from '../collect/context/parts.js';
import { Engine } from '../engine/engine.js';
import { decodeBytes } from '../engine/hit.js';
import { assess } from '../facts/index.js';
import { BUILTIN_RULES } from '../rules/index.js';
import { tokenLikeSpans } from '../text/look-alikes.js';
import { KnownValues } from './known-values.js';

const MIN_PREVIEWED_LENGTH = 20;
const MIN_LENGTH_HIDDEN_IN_PATHS = 8;
const MAX_LINE_LENGTH = 120;
const OWN_VALUE = '[SECRET]';
/** Where such a word is also somebody's password, hiding it in every name would tell more than showing it. */
const CREDENTIAL_WORD = /^(?:pass(?:word|wd)?|secret|token|(?:api|secret)_?key)$/i;

type Kinds = 'all' | 'formats';

/** Every scan masks paths, and a hook must not wait for the generic patterns to be compiled for that. */
const engines: Partial<Record<Kinds, Engine>> = {};

/** Hides what the rules match, even when glued to other text. */
function hideMatches(text: string, kinds: Kinds): string {
  engines[kinds] ??= new Engine(BUILTIN_RULES, {
    glued: true,
    only: ({ kind }) => kinds === 'all' || kind !== 'generic',
  });
  const bytes = Buffer.from(text);
  const hits = engines[kinds]
    .match(bytes)
    .filter((hit) => hit.rule.kind !== 'generic' || !settlingFact(assess(hit, '').facts));
  return hits.length === 0 ? text : decodeBytes(hideSpans(bytes.toString('latin1'), hits));
}

const cropEnd = (line: string): string => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line);
const cropStart = (line: string): string => (line.length > MAX_LINE_LENGTH ? `…${line.slice(-MAX_LINE_LENGTH)}` : line);

export class ScanMasker implements Masker {
  readonly #values = new KnownValues();
  /** A password such as `postgres` is also an ordinary folder name. Hiding it there would tell as much as showing it. */
  readonly #unguessableValues = new KnownValues();
  readonly #paths = new Map<string, Masked>();

  /** Every value must be learnt before any text is masked. */
  learn(value: string, facts: readonly Fact[]): void {
    if (settlingFact(facts)) return;
    this.#values.add(value);
    const isGuessable = value.length < MIN_LENGTH_HIDDEN_IN_PATHS || hasFact(facts, 'dictionary-words', 'low-entropy');
    if (!isGuessable) this.#unguessableValues.add(value);
  }

  text(raw: string, shown?: Masked): Masked {
    const safe = shown?.toLowerCase();
    const hideNew = (text: string, spans: readonly Span[]): string =>
      hideSpans(
        text,
        spans.filter(({ start, end }) => !safe?.includes(text.slice(start, end).toLowerCase())),
      );
    const text = hideMatches(hideNew(raw, this.#values.spansIn(raw)), 'all');
    return hideNew(text, tokenLikeSpans(text)) as Masked;
  }

  maskName(raw: string): Masked {
    let path = this.#paths.get(raw);
    if (path === undefined) {
      path = hideMatches(hideSpans(raw, this.#unguessableValues.spansIn(raw)), 'formats') as Masked;
      this.#paths.set(raw, path);
    }
    return path;
  }

  /** Lines are cropped last, when no cut can divide a value. */
  context({ before, after }: Surroundings): Masked {
    const [left, right] = [this.#render(before).split('\n'), this.#render(after).split('\n')];
    const ownLine = cropStart(left.pop() ?? '') + OWN_VALUE + cropEnd(right.shift() ?? '');
    return [...left.map(cropEnd), ownLine, ...right.map(cropEnd)].join('\n').trimEnd().toWellFormed() as Masked;
  }

  /** A name that holds a value is left out. */
  variable(name: string | undefined): Masked | undefined {
    return name !== undefined && this.#hideInNames(name) === name ? (name as Masked) : undefined;
  }

  #render(parts: PackedParts): string {
    return unpack(parts)
      .map(({ kind, text }) => (kind === 'shown' ? this.#hideInNames(text) : text))
      .join('');
  }

  #hideInNames(text: string): string {
    const spans = this.#values.spansIn(text).filter(({ start, end }) => !CREDENTIAL_WORD.test(text.slice(start, end)));
    return hideSpans(text, spans);
  }

  /** Only a provider's token shows its ends. Anything else may be a password, and is hidden whole. */
  preview(value: string, kind: SecretKind): Masked {
    const { length } = value;
    if (kind !== 'provider' || length < MIN_PREVIEWED_LENGTH) return `${HIDDEN} (len=${length})` as Masked;
    const shown = Math.min(6, Math.max(3, Math.floor(length / 5)));
    return `${value.slice(0, shown)}${HIDDEN}...${HIDDEN}${value.slice(-shown)} (len=${length})` as Masked;
  }
}
