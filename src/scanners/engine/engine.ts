/** The builtin engine: anchors in one pass, a rule's pattern only at its anchors, and the same again on decoded text. */
import { MAX_DECODE_DEPTH } from '../../domain/limits.js';
import type { Span } from '../../domain/spans.js';
import type { Rule } from '../rules/rule.js';
import { decodeEscapes } from './decode-escapes.js';
import { type Decoded, decodeRuns } from './decode-runs.js';
import type { Hit } from './hit.js';
import { compilePattern, hitsOfMatch } from './match-rule.js';
import { RuleMatcher } from './rule-matcher.js';

export interface EngineOptions {
  /** Accept a distinctive token even when letters or digits touch it. */
  readonly glued?: boolean;
  /** Which of the rules to use. Engines that are given the same list share its table of anchors. */
  readonly only?: (rule: Rule) => boolean;
}

/** Narrows the search of a text about which much is known already. */
export interface Focus {
  /** Whole lines, in order: where to look for anchors and encoded text. */
  readonly lines: readonly Span[];
  /** Is given every span that had a hit, or whose lack of one depends on text beyond `NEAR_REACH`. */
  readonly live: Span[];
  /** Adds, to the anchors in `lines`, those elsewhere that must be tried too. */
  anchorsToTry(found: readonly number[]): readonly number[];
}

export interface TextOptions {
  readonly focus?: Focus | undefined;
  /** Called for text that is still encoded at the last layer, and so goes unread. */
  readonly onTooDeep?: (() => void) | undefined;
}

/** The text of a source, or text decoded from it. */
export interface Layer {
  readonly bytes: Buffer;
  readonly text: string;
  readonly path: string;
  readonly focus: Focus | undefined;
}

const linesOf = ({ focus, bytes }: Layer): readonly Span[] => focus?.lines ?? [{ start: 0, end: bytes.length }];

export class Engine {
  readonly #matcher: RuleMatcher;
  readonly #fileRules: readonly Rule[];
  readonly #unanchored: readonly (readonly [Rule, RegExp])[];
  readonly #glued: boolean;
  /** The file rules that fit the last path. */
  #lastFile: { path?: string; rules: readonly Rule[] } = { rules: [] };

  constructor(rules: readonly Rule[], { glued = false, only = () => true }: EngineOptions = {}) {
    this.#glued = glued;
    this.#fileRules = rules.filter((rule) => rule.files && only(rule));
    this.#unanchored = rules
      .filter((rule) => rule.locate && only(rule))
      .map((rule) => [rule, compilePattern(rule, 'y')]);
    this.#matcher = new RuleMatcher(rules, glued, only);
  }

  /** Every match, overlapping ones included. `path` lets rules know the syntax; `text` is `bytes` as Latin-1. */
  match(bytes: Buffer, path = '', text: string = bytes.toString('latin1'), options: TextOptions = {}): Hit[] {
    return this.#scanLayer({ bytes, text, path, focus: options.focus }, options.onTooDeep, 0);
  }

  #scanLayer(layer: Layer, onTooDeep: (() => void) | undefined, depth: number): Hit[] {
    const hits = this.matchRules(layer);
    const visit = (decoded: Decoded): void => {
      if (depth === MAX_DECODE_DEPTH) onTooDeep?.();
      else this.#scanDecoded(decoded, layer, hits, onTooDeep, depth + 1);
    };
    decodeRuns(layer.bytes, layer.text, linesOf(layer), visit);
    decodeEscapes(layer.text, linesOf(layer), visit);
    return hits;
  }

  #scanDecoded(decoded: Decoded, outer: Layer, hits: Hit[], onTooDeep: (() => void) | undefined, depth: number): void {
    const { bytes, locate, encoding, source } = decoded;
    // How lines of base64 join depends on all of them.
    let isLive = outer.text.slice(source.start, source.end).includes('\n');
    const markTooDeep = (): void => {
      isLive = true;
      onTooDeep?.();
    };
    const inner = { bytes, text: bytes.toString('latin1'), path: outer.path, focus: undefined };
    for (const hit of this.#scanLayer(inner, markTooDeep, depth)) {
      const [start, end] = locate(hit.start, hit.end);
      const wasEncoded = end - start !== hit.end - hit.start;
      hits.push({ ...hit, start, end, encodings: wasEncoded ? [encoding, ...hit.encodings] : hit.encodings });
      isLive = true;
    }
    if (isLive) outer.focus?.live.push(source);
  }

  #matchUnanchored(layer: Layer): Hit[] {
    const hits: Hit[] = [];
    for (const [rule, sticky] of this.#unanchored) {
      for (const { start, end } of linesOf(layer)) {
        for (const at of rule.locate?.(layer.bytes, start, end) ?? []) {
          sticky.lastIndex = at;
          const match = sticky.exec(layer.text);
          if (match) hits.push(...hitsOfMatch(rule, match, layer.path, this.#glued));
        }
      }
    }
    for (const { start, end } of hits) layer.focus?.live.push({ start, end });
    return hits;
  }

  /** Gives what a global search with each rule's pattern would. */
  protected matchRules(layer: Layer): Hit[] {
    const { text, path, focus } = layer;
    const inLines = this.#matcher.anchors.find(layer.bytes, linesOf(layer));
    const anchored = this.#matcher.match(text, path, focus ? focus.anchorsToTry(inLines) : inLines, focus?.live);
    return this.#matchUnanchored(layer).concat(this.#matchAtStart(text, path), anchored);
  }

  #matchAtStart(text: string, path: string): Hit[] {
    if (path !== this.#lastFile.path)
      this.#lastFile = { path, rules: this.#fileRules.filter(({ files }) => files?.pattern.test(path)) };
    return this.#lastFile.rules.flatMap((rule) => {
      const match = compilePattern(rule, 'y').exec(text);
      return match ? hitsOfMatch(rule, match, path, this.#glued) : [];
    });
  }
}
