/** Fits gradient-boosted trees to yes-or-no labels. The same rows give the same trees. */

export interface Row {
  readonly inputs: readonly number[];
  readonly label: boolean;
  readonly weight: number;
}

export interface Settings {
  readonly trees: number;
  readonly depth: number;
  readonly rate: number;
  readonly ridge: number;
  readonly minChild: number;
  readonly featureShare: number;
  readonly rowShare: number;
  /** For each feature: 1 if more of it may only speak for yes, -1 if only for no, and 0 if for either. */
  readonly directions?: readonly number[];
}

export const SETTINGS: Settings = {
  trees: 340,
  depth: 4,
  rate: 0.06,
  ridge: 3,
  minChild: 1.5,
  featureShare: 0.4,
  rowShare: 0.8,
};
const MAX_BINS = 24;
/** A histogram has a slope and a curvature for each bin of each feature. */
const STRIDE = 2 * (MAX_BINS + 1);

/** What a node's value must stay within, so that no split below undoes the direction of one above. */
type Bounds = readonly [low: number, high: number];

interface Split {
  readonly feature: number;
  readonly bin: number;
  /** Halfway between the values of its two sides. */
  readonly middle: number;
}

const round = (value: number): number => Number(value.toFixed(3));

/** Thresholds between the quantiles of one feature. */
function cutsOf(column: readonly number[]): number[] {
  const sorted = Float64Array.from(column).sort();
  const distinct = [...new Set(sorted)];
  const above = sorted.subarray(sorted.lastIndexOf(sorted[0]));
  const quantiles = Array.from({ length: MAX_BINS }, (_, bin) => above[Math.floor((bin * above.length) / MAX_BINS)]);
  const lows = distinct.length <= MAX_BINS ? distinct : [...new Set(quantiles)];
  return lows
    .filter((low) => low !== distinct.at(-1))
    .map((low) => round((low + distinct[distinct.indexOf(low) + 1]) / 2));
}

export class Booster {
  readonly #rows: readonly Row[];
  readonly #settings: Settings;
  readonly #cuts: number[][];
  /** For each row, its places in a histogram. Most features are in their lowest bin, which is left out. */
  readonly #slots: Uint16Array[];
  readonly #slopes: Float64Array;
  readonly #curvatures: Float64Array;
  #state = 1;

  constructor(rows: readonly Row[], settings = SETTINGS) {
    this.#rows = rows;
    this.#settings = settings;
    this.#cuts = rows[0].inputs.map((_, feature) => cutsOf(rows.map(({ inputs }) => inputs[feature])));
    this.#slots = rows.map(({ inputs }) => {
      const slots = inputs.map(
        (value, feature) => feature * STRIDE + 2 * (this.#cuts[feature].findLastIndex((cut) => value > cut) + 1),
      );
      return Uint16Array.from(slots.filter((slot) => slot % STRIDE > 0));
    });
    this.#slopes = new Float64Array(rows.length);
    this.#curvatures = new Float64Array(rows.length);
  }

  /** Each tree is a flat list of nodes, in the layout that `Trees` describes. */
  fit(): number[][] {
    const { trees, depth, rowShare } = this.#settings;
    const logOdds = new Float64Array(this.#rows.length);
    const everyRow = this.#rows.map((_, row) => row);
    return Array.from({ length: trees }, () => {
      this.#rows.forEach(({ label, weight }, row) => {
        const probability = 1 / (1 + Math.exp(-logOdds[row]));
        this.#slopes[row] = weight * (Number(label) - probability);
        this.#curvatures[row] = weight * probability * (1 - probability);
      });
      const rows = everyRow.filter(() => this.#random() < rowShare);
      const tree = this.#grow(rows, this.#histogram(rows), depth, [-Infinity, Infinity]);
      for (const row of everyRow) logOdds[row] += valueAt(tree, this.#rows[row].inputs);
      return tree;
    });
  }

  #random(): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return this.#state / 2 ** 32;
  }

  #histogram(rows: readonly number[]): Float64Array {
    const sums = new Float64Array(this.#cuts.length * STRIDE);
    for (const row of rows) {
      const slope = this.#slopes[row];
      const curvature = this.#curvatures[row];
      const slots = this.#slots[row];
      for (let index = 0; index < slots.length; index++) {
        sums[slots[index]] += slope;
        sums[slots[index] + 1] += curvature;
      }
    }
    return sums;
  }

  #valueOf(slope: number, curvature: number, bounds: Bounds): number {
    return Math.min(bounds[1], Math.max(bounds[0], slope / (curvature + this.#settings.ridge)));
  }

  #grow(rows: readonly number[], sums: Float64Array, depth: number, bounds: Bounds): number[] {
    const slope = rows.reduce((sum, row) => sum + this.#slopes[row], 0);
    const curvature = rows.reduce((sum, row) => sum + this.#curvatures[row], 0);
    const value = round(this.#settings.rate * this.#valueOf(slope, curvature, bounds));
    const split = depth > 0 ? this.#bestSplit(sums, slope, curvature, bounds) : undefined;
    if (!split) return [-1, 0, 0, value];
    const { feature, middle } = split;
    const cut = this.#cuts[feature][split.bin];
    const sides: number[][] = [[], []];
    for (const row of rows) sides[Number(this.#rows[row].inputs[feature] > cut)].push(row);
    // The larger side's histogram is the parent's less the smaller's. Leaves need none.
    const smaller = Number(sides[1].length < sides[0].length);
    const smallerSums = depth > 1 ? this.#histogram(sides[smaller]) : sums;
    if (depth > 1) for (let slot = 0; slot < sums.length; slot++) sums[slot] -= smallerSums[slot];
    const direction = this.#settings.directions?.[feature] ?? 0;
    const [lower, upper] = sides.map((side, index) => {
      const half: Bounds = index > 0 === direction > 0 ? [middle, bounds[1]] : [bounds[0], middle];
      return this.#grow(side, index === smaller ? smallerSums : sums, depth - 1, direction === 0 ? bounds : half);
    });
    return [feature, cut, 1 + lower.length / 4, value, ...lower, ...upper];
  }

  #bestSplit(sums: Float64Array, slope: number, curvature: number, bounds: Bounds): Split | undefined {
    const { ridge, minChild, featureShare, directions } = this.#settings;
    const worth = (value: number, sum: number, weight: number): number => value * (2 * sum - value * (weight + ridge));
    let best: Split | undefined;
    let bestWorth = worth(this.#valueOf(slope, curvature, bounds), slope, curvature) + 1e-9;
    for (let feature = 0; feature < this.#cuts.length; feature++) {
      if (this.#random() >= featureShare) continue;
      for (let bin = this.#cuts[feature].length - 1, highSlope = 0, highCurvature = 0; bin >= 0; bin--) {
        highSlope += sums[feature * STRIDE + 2 * bin + 2];
        highCurvature += sums[feature * STRIDE + 2 * bin + 3];
        if (Math.min(highCurvature, curvature - highCurvature) < minChild) continue;
        const high = this.#valueOf(highSlope, highCurvature, bounds);
        const low = this.#valueOf(slope - highSlope, curvature - highCurvature, bounds);
        if ((high - low) * (directions?.[feature] ?? 0) < 0) continue;
        const splitWorth =
          worth(high, highSlope, highCurvature) + worth(low, slope - highSlope, curvature - highCurvature);
        if (splitWorth > bestWorth) [best, bestWorth] = [{ feature, bin, middle: (high + low) / 2 }, splitWorth];
      }
    }
    return best;
  }
}

export function valueAt(tree: readonly number[], inputs: readonly number[]): number {
  let at = 0;
  while (tree[at] >= 0) at += 4 * (inputs[tree[at]] > tree[at + 1] ? tree[at + 2] : 1);
  return tree[at + 3];
}
