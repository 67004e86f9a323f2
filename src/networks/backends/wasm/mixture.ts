import { LOG_ROOT_TWO_PI } from "../../../stats/special.ts";
import { type MixtureLayout, mixtureLoss } from "../../heads/mixture-density.ts";
import { fuse } from "./fuse.ts";
import type { Heap } from "./heap.ts";

export function fuseMixture(heap: Heap): void {
  fuse(mixtureLoss, {
    inputs: ["described", "targets"],
    forward({ described, targets }, layout) {
      const result = heap.tensor([targets.shape[0]]);
      const [density, losses] = [
        new Density(layout, heap.floats(described), heap.floats(targets)),
        heap.floats(result),
      ];
      for (let row = 0; row < losses.length; row++) losses[row] = density.loss(row);
      return result;
    },
    backward: (dy, { described, targets }, layout) => ({
      described() {
        const result = heap.tensor(described.shape);
        const density = new Density(layout, heap.floats(described), heap.floats(targets));
        const [scales, slopes] = [heap.floats(dy), heap.floats(result).fill(0)];
        for (let row = 0; row < scales.length; row++) density.addGradient(row, scales[row], slopes);
        return result;
      },
    }),
  });
}

/** The mixture of each row in plain loops, in place of some forty small tensor operations. */
class Density {
  private readonly layout: MixtureLayout;
  private readonly described: Float32Array;
  private readonly targets: Float32Array;
  /** By component: its share before and after seeing the target. */
  private readonly before: Float64Array;
  private readonly after: Float64Array;
  /** By component and dimension: target − mean, U's diagonal, and U·(target − mean). */
  private readonly offsets: Float64Array;
  private readonly diagonals: Float64Array;
  private readonly whitened: Float64Array;

  constructor(layout: MixtureLayout, described: Float32Array, targets: Float32Array) {
    this.layout = layout;
    this.described = described;
    this.targets = targets;
    this.before = new Float64Array(layout.components);
    this.after = new Float64Array(layout.components);
    this.offsets = new Float64Array(layout.components * layout.dimensions);
    this.diagonals = this.offsets.slice();
    this.whitened = this.offsets.slice();
  }

  loss(row: number): number {
    const { layout, described, targets, before, after, offsets, diagonals, whitened } = this;
    const { components, dimensions } = layout;
    for (let k = 0; k < components; k++) {
      const [at, own] = [row * layout.size + k, k * dimensions];
      before[k] = after[k] = described[at];
      for (let i = dimensions - 1; i >= 0; i--) {
        const logDiagonal = described[at + layout.factor(i, i)];
        offsets[own + i] = targets[row * dimensions + i] - described[at + layout.mean(i)];
        diagonals[own + i] = Math.exp(logDiagonal);
        let z = diagonals[own + i] * offsets[own + i];
        for (let j = i + 1; j < dimensions; j++) z += described[at + layout.factor(i, j)] * offsets[own + j];
        whitened[own + i] = z;
        after[k] += logDiagonal - 0.5 * z * z;
      }
    }
    return dimensions * LOG_ROOT_TWO_PI + toShares(before) - toShares(after);
  }

  addGradient(row: number, scale: number, slopes: Float32Array): void {
    this.loss(row);
    const { layout, described, before, after, offsets, diagonals, whitened } = this;
    const { components, dimensions } = layout;
    for (let k = 0; k < components; k++) {
      const [at, own] = [row * layout.size + k, k * dimensions];
      slopes[at] += scale * (before[k] - after[k]);
      // Smaller shares change nothing, and would give subnormal numbers, on which processors crawl.
      if (after[k] < 1e-12) continue;
      const share = scale * after[k];
      for (let i = 0; i < dimensions; i++) {
        const pull = share * whitened[own + i];
        slopes[at + layout.factor(i, i)] += pull * diagonals[own + i] * offsets[own + i] - share;
        slopes[at + layout.mean(i)] -= pull * diagonals[own + i];
        for (let j = i + 1; j < dimensions; j++) {
          slopes[at + layout.factor(i, j)] += pull * offsets[own + j];
          slopes[at + layout.mean(j)] -= pull * described[at + layout.factor(i, j)];
        }
      }
    }
  }
}

/** Replaces logits by their softmax, and returns their log sum. */
function toShares(logits: Float64Array): number {
  let [largest, total] = [-Infinity, 0];
  for (let k = 0; k < logits.length; k++) if (logits[k] > largest) largest = logits[k];
  for (let k = 0; k < logits.length; k++) {
    logits[k] = Math.exp(logits[k] - largest);
    total += logits[k];
  }
  for (let k = 0; k < logits.length; k++) logits[k] /= total;
  return largest + Math.log(total);
}
