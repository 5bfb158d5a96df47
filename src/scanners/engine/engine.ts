/** The builtin engine: anchors in one pass, a rule's pattern only at its anchors, and the same again on decoded text. */
import { MAX_DECODE_DEPTH } from '../../domain/limits.js';
import type { Span } from '../../domain/spans.js';
import { type Rule, readsFar } from '../rules/rule.js';
import { AnchorIndex } from './anchors.js';
import { decodeEscapes } from './decode-escapes.js';
import { type Decoded, decodeRuns } from './decode-runs.js';
import type { Hit } from './hit.js';
import { compilePattern, hitsOfMatch } from './match-rule.js';

export interface EngineOptions {
  /** Accept a distinctive token even when letters or digits touch it. */
  readonly glued?: boolean;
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

interface RuleState {
  readonly rule: Rule;
  readonly lead: number;
  readonly isFar: boolean;
  /** Compiled at the rule's first anchor: a small scan meets few of them. */
  sticky: RegExp | undefined;
  /** The pass that `resumeAt` belongs to, which spares resetting every rule for every text. */
  pass: number;
  resumeAt: number;
}

export class Engine {
  readonly #anchors = new AnchorIndex<RuleState>();
  readonly #fileRules: readonly Rule[];
  readonly #unanchored: readonly (readonly [Rule, RegExp])[];
  readonly #glued: boolean;
  #pass = 0;

  constructor(rules: readonly Rule[], { glued = false }: EngineOptions = {}) {
    this.#glued = glued;
    this.#fileRules = rules.filter(({ files }) => files);
    this.#unanchored = rules.filter(({ locate }) => locate).map((rule) => [rule, compilePattern(rule, 'y')]);
    for (const rule of rules) {
      const state = { rule, lead: rule.lead ?? 0, isFar: readsFar(rule), sticky: undefined, pass: 0, resumeAt: 0 };
      for (const anchor of rule.anchors) this.#anchors.add(anchor, state);
    }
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
      for (const at of linesOf(layer).flatMap(({ start, end }) => rule.locate?.(layer.bytes, start, end) ?? [])) {
        sticky.lastIndex = at;
        const match = sticky.exec(layer.text);
        if (match) hits.push(...hitsOfMatch(rule, match, layer.path, this.#glued));
      }
    }
    for (const { start, end } of hits) layer.focus?.live.push({ start, end });
    return hits;
  }

  /** Gives what a global search with each rule's pattern would, and tries no position twice. */
  protected matchRules(layer: Layer): Hit[] {
    const { text, path, focus } = layer;
    const hits = this.#matchUnanchored(layer);
    for (const rule of this.#fileRules) {
      const match = rule.files?.pattern.test(path) && compilePattern(rule, 'y').exec(text);
      if (match) hits.push(...hitsOfMatch(rule, match, path, this.#glued));
    }
    const inLines = this.#anchors.find(layer.bytes, linesOf(layer));
    const anchors = focus ? focus.anchorsToTry(inLines) : inLines;
    const pass = ++this.#pass;
    for (let index = 0; index < anchors.length; index += 2) {
      const anchorAt = anchors[index] as number;
      for (const state of this.#anchors.ownersOf(anchors[index + 1] as number)) {
        state.sticky ??= compilePattern(state.rule, 'y');
        const { rule, sticky } = state;
        const hitsBefore = hits.length;
        let at = Math.max(state.pass === pass ? state.resumeAt : 0, anchorAt - state.lead);
        while (at <= anchorAt) {
          sticky.lastIndex = at;
          const match = sticky.exec(text);
          const found = match && hitsOfMatch(rule, match, path, this.#glued);
          if (found) for (const hit of found) hits.push(hit);
          at += match && found?.length ? Math.max(1, match[0].length) : 1;
        }
        state.pass = pass;
        state.resumeAt = at;
        if (state.isFar || hits.length > hitsBefore) focus?.live.push({ start: anchorAt, end: at });
      }
    }
    return hits;
  }
}
