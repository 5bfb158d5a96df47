/** Gradient-boosted trees over the features, as `scripts/scorer/train.ts` fits them. */
import { type Fact, type FactId, fact } from '../../../domain/facts.js';
import { joinMasked, type Masked, masked } from '../../../domain/masked.js';
import type { Feature } from './feature.js';

export interface Trees {
  /** Feature ids, in the order that the trees number them. */
  readonly features: readonly string[];
  /** A value is raised from this probability up. */
  readonly raiseFrom: number;
  /**
   * A string for each tree, which costs nothing until it is parsed. A node is four numbers: its feature (-1 in a
   * leaf), its threshold, how many nodes ahead its upper child is, and its value. Its lower child follows it.
   */
  readonly trees: readonly string[];
}

/** Of the scorer that asks whether a value is a credential at all. */
export interface Weights extends Trees {
  /** Below this probability, a value that is not random is settled without a lens. */
  readonly settleBelow: number;
}

/** Of the scorer that asks whether it opens anything. */
export interface AccessWeights extends Trees {
  readonly blockFrom: number;
}

export interface Score {
  readonly probability: number;
  /** The topics that pushed it furthest towards the side that it ended on. */
  readonly reasons: readonly Masked[];
}

export function scoredFact(id: FactId, { probability, reasons }: Score): Fact {
  const percent = masked`${Math.round(probability * 100)}%`;
  return fact(id, reasons.length > 0 ? masked`${percent}, chiefly from ${joinMasked(reasons, ', ')}` : percent);
}

const NODE_SIZE = 4;
const MAX_REASONS = 3;

export class Model<Input, Fitted extends Trees> {
  readonly weights: Fitted;
  readonly #features: readonly Feature<Input>[];
  readonly #trees: readonly Float32Array[];

  constructor(weights: Fitted, features: readonly Feature<Input>[]) {
    const known = new Map(features.map((feature) => [feature.id, feature]));
    this.weights = weights;
    this.#features = weights.features.map((id) => known.get(id) as Feature<Input>);
    this.#trees = weights.trees.map((tree) => new Float32Array(JSON.parse(`[${tree}]`)));
  }

  score(input: Input): Score {
    const inputs = this.#features.map(({ measure }) => Number(measure(input)));
    const pushes = new Float64Array(inputs.length);
    const probability = 1 / (1 + Math.exp(-this.#logOdds(inputs, pushes)));
    return { probability, reasons: this.#reasons(pushes, probability >= this.weights.raiseFrom ? 1 : -1) };
  }

  /** Each step down a tree is credited to the feature that chose it. */
  #logOdds(inputs: readonly number[], pushes: Float64Array): number {
    let sum = 0;
    for (const tree of this.#trees) {
      let at = 0;
      for (let feature = tree[0] as number; feature >= 0; feature = tree[at] as number) {
        const isUpper = (inputs[feature] as number) > (tree[at + 1] as number);
        const next = at + NODE_SIZE * (isUpper ? (tree[at + 2] as number) : 1);
        (pushes[feature] as number) += (tree[next + 3] as number) - (tree[at + 3] as number);
        at = next;
      }
      sum += tree[at + 3] as number;
    }
    return sum;
  }

  #reasons(pushes: Float64Array, side: 1 | -1): Masked[] {
    const byTopic = new Map<Masked, number>();
    this.#features.forEach(({ topic }, index) => {
      byTopic.set(topic, (byTopic.get(topic) ?? 0) + side * (pushes[index] as number));
    });
    const ranked = [...byTopic].filter(([, push]) => push > 0).sort((a, b) => b[1] - a[1]);
    return ranked.slice(0, MAX_REASONS).map(([topic]) => topic);
  }
}
