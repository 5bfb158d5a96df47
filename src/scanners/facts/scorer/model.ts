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

/** Each step down a tree is credited, in `pushes`, to the feature that chose it. */
function logOdds(nodes: Float32Array, roots: Int32Array, inputs: Float64Array, pushes: Float64Array): number {
  let sum = 0;
  for (let tree = 0; tree < roots.length; tree++) {
    let at = roots[tree] as number;
    for (let feature = (nodes[at] as number) | 0; feature >= 0; feature = (nodes[at] as number) | 0) {
      const isUpper = (inputs[feature] as number) > (nodes[at + 1] as number);
      const next = at + NODE_SIZE * (isUpper ? (nodes[at + 2] as number) | 0 : 1);
      (pushes[feature] as number) += (nodes[next + 3] as number) - (nodes[at + 3] as number);
      at = next;
    }
    sum += nodes[at + 3] as number;
  }
  return sum;
}

export class Model<Input, Fitted extends Trees> {
  readonly weights: Fitted;
  readonly #measures: readonly Feature<Input>['measure'][];
  readonly #topics: readonly Masked[];
  /** By feature, the number of its topic. */
  readonly #topicOf: Uint8Array;
  /** All the trees, one after another, and where each starts. */
  readonly #nodes: Float32Array;
  readonly #roots: Int32Array;
  /** By feature. They are filled anew for each score. */
  readonly #inputs: Float64Array;
  readonly #pushes: Float64Array;

  constructor(weights: Fitted, features: readonly Feature<Input>[]) {
    const known = new Map(features.map((feature) => [feature.id, feature]));
    const used = weights.features.map((id) => known.get(id) as Feature<Input>);
    const trees: number[][] = JSON.parse(`[[${weights.trees.join('],[')}]]`);
    this.weights = weights;
    this.#measures = used.map(({ measure }) => measure);
    this.#topics = [...new Set(used.map(({ topic }) => topic))];
    this.#topicOf = Uint8Array.from(used, ({ topic }) => this.#topics.indexOf(topic));
    this.#nodes = new Float32Array(trees.reduce((sum, { length }) => sum + length, 0));
    this.#roots = new Int32Array(trees.length);
    let root = 0;
    for (const [index, tree] of trees.entries()) {
      this.#roots[index] = root;
      this.#nodes.set(tree, root);
      root += tree.length;
    }
    this.#inputs = new Float64Array(used.length);
    this.#pushes = new Float64Array(used.length);
  }

  score(input: Input): Score {
    for (let index = 0; index < this.#measures.length; index++)
      this.#inputs[index] = +(this.#measures[index] as Feature<Input>['measure'])(input);
    const probability = 1 / (1 + Math.exp(-logOdds(this.#nodes, this.#roots, this.#inputs, this.#pushes.fill(0))));
    return { probability, reasons: this.#reasons(probability >= this.weights.raiseFrom ? 1 : -1) };
  }

  #reasons(side: 1 | -1): Masked[] {
    const byTopic = this.#topics.map((topic) => ({ topic, push: 0 }));
    for (let index = 0; index < this.#pushes.length; index++)
      (byTopic[this.#topicOf[index] as number] as { push: number }).push += side * (this.#pushes[index] as number);
    const ranked = byTopic.filter(({ push }) => push > 0).sort((a, b) => b.push - a.push);
    return ranked.slice(0, MAX_REASONS).map(({ topic }) => topic);
  }
}
