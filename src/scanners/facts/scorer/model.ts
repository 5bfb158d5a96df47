/** Gradient-boosted trees over the features, as `scripts/scorer/train.ts` fits them. */
import type { Masked } from '../../../domain/masked.js';
import type { Evidence } from './evidence.js';
import type { Feature } from './feature.js';
import { listFeatures } from './features.js';

export interface Weights {
  /** Feature ids, in the order that the trees number them. */
  readonly features: readonly string[];
  /** A value is raised from this probability up. */
  readonly raiseFrom: number;
  /** Below this probability, a value that is not random is settled without a lens. */
  readonly settleBelow: number;
  /**
   * A string for each tree, which costs nothing until it is parsed. A node is four numbers: its feature (-1 in a
   * leaf), its threshold, how many nodes ahead its upper child is, and its value. Its lower child follows it.
   */
  readonly trees: readonly string[];
}

export interface Score {
  readonly probability: number;
  /** The topics that pushed it furthest towards the side that it ended on. */
  readonly reasons: readonly Masked[];
}

const NODE_SIZE = 4;
const MAX_REASONS = 3;

export class Model {
  readonly weights: Weights;
  readonly #features: readonly Feature[];
  readonly #trees: readonly Float32Array[];

  constructor(weights: Weights) {
    const known = new Map(listFeatures().map((feature) => [feature.id, feature]));
    this.weights = weights;
    this.#features = weights.features.map((id) => known.get(id) as Feature);
    this.#trees = weights.trees.map((tree) => new Float32Array(JSON.parse(`[${tree}]`)));
  }

  score(evidence: Evidence): Score {
    const inputs = this.#features.map(({ measure }) => Number(measure(evidence)));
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
