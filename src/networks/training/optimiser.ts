import { type Kernels, kernelsIn } from "../backends/wasm/kernels.ts";
import type { Block } from "../weights.ts";
import type { Regimen } from "./settings.ts";

/** A dense layer's matrix, with its bias as a last row. Positions count floats, and `basis` is within the state. */
interface Layer {
  offset: number;
  rows: number;
  columns: number;
  /** rows × rows, followed by as many floats for the running sum of G·Gᵀ. */
  basis?: number;
}

const MOMENTUM = { soap: 0.8, adam: 0.9 };
const MEMORY = 0.99;
/** A rare batch with a huge gradient is scaled down to this length. */
const LONGEST_GRADIENT = 3;
/** The cost of a basis grows with the cube of this. Layers with more inputs get plain Adam. */
const MOST_ROTATED = 400;
const STEPS_BETWEEN_REFRESHES = 20;
/** Keeps a basis whole where inputs are constant or collinear. */
const RIDGE = 1e-5;

/**
 * Adam, or one-sided SOAP (Vyas and others, 2024): Adam in the eigenbasis of G·Gᵀ, where G is a layer's gradient.
 * That undoes the correlation between a layer's inputs, and so reaches the same loss on fewer examples.
 * It computes in a memory of its own on any back end, and keeps nothing from one step to the next but `state`.
 */
export class Optimiser {
  readonly stateSize: number;
  private readonly layers: Layer[] = [];
  private readonly momentum: number;
  private readonly kernels: Kernels;
  private readonly heap: Float32Array;
  /** Where things lie in `heap`. The state comes first, and begins with Adam's means and squares. */
  private readonly at: Record<"squares" | "gradient" | "product" | "scratch", number>;

  constructor(blocks: Block[], optimizer: Regimen["optimizer"]) {
    const size = blocks.reduce((total, block) => total + block.size, 0);
    this.stateSize = 2 * size;
    for (const { shape, offset } of blocks.filter((block) => block.shape.length === 2)) {
      const [rows, columns] = [shape[0] + 1, shape[1]];
      const isRotated = optimizer === "soap" && rows <= MOST_ROTATED;
      this.layers.push({ offset, rows, columns, basis: isRotated ? this.stateSize : undefined });
      if (isRotated) this.stateSize += 2 * rows * rows;
    }
    const product = this.stateSize + size;
    const scratch = product + Math.max(size, MOST_ROTATED ** 2);
    const longest = Math.max(...this.layers.flatMap(({ rows, columns }) => [rows, columns]));
    const memory = new WebAssembly.Memory({ initial: Math.ceil((scratch + 8 * longest) / 2 ** 14) });
    this.at = { squares: size, gradient: this.stateSize, product, scratch };
    this.momentum = MOMENTUM[optimizer];
    this.kernels = kernelsIn(memory);
    this.heap = new Float32Array(memory.buffer);
  }

  /** `gradients` add up to the total over `count` examples. False, with nothing changed, if that is not finite. */
  step(
    {
      weights,
      optimiser: state,
      gradients,
    }: { weights: Float32Array; optimiser: Float32Array; gradients: Float32Array[] },
    { count, step, rate }: { count: number; step: number; rate: number },
  ): boolean {
    const { heap, at, kernels, momentum } = this;
    const size = weights.length;
    heap.set(gradients[0], at.gradient);
    for (const gradient of gradients.slice(1)) {
      heap.set(gradient, at.product);
      this.blend(at.gradient, 1, at.product, 1, size);
    }
    const length = Math.sqrt(kernels.dot(4 * at.gradient, 4 * at.gradient, size));
    if (!Number.isFinite(length)) return false;
    this.blend(at.gradient, Math.min(1 / count, LONGEST_GRADIENT / length), at.gradient, 0, size);

    heap.set(state);
    for (const layer of this.layers) {
      this.follow(layer, step);
      this.rotate(layer, at.gradient, "into");
    }
    kernels.adam(4 * at.gradient, 0, 4 * at.squares, size, momentum, MEMORY);
    for (const layer of this.layers) this.rotate(layer, at.gradient, "out of");
    state.set(heap.subarray(0, state.length));

    heap.set(weights, at.product);
    const stride = (rate * Math.sqrt(1 - MEMORY ** (step + 1))) / (1 - momentum ** (step + 1));
    this.blend(at.product, 1, at.gradient, -stride, size);
    weights.set(heap.subarray(at.product, at.product + size));
    return true;
  }

  /** Adds this gradient to a layer's G·Gᵀ, and now and then moves its basis on by one power iteration. */
  private follow(layer: Layer, step: number): void {
    const { basis, rows, columns, offset } = layer;
    if (basis === undefined) return;
    const { heap, at } = this;
    const [gradient, spread] = [at.gradient + offset, basis + rows * rows];
    this.multiply([gradient, columns, 1], [gradient, 1, columns], [rows, columns, rows]);
    this.blend(spread, MEMORY, at.product, 1, rows * rows);
    if (step === 0) for (let i = 0; i < rows; i++) heap[basis + i * rows + i] = 1;
    if (step >= 5 && step % STEPS_BETWEEN_REFRESHES > 0) return;

    let trace = 1e-20;
    for (let i = 0; i < rows; i++) trace += heap[spread + i * rows + i];
    this.rotate(layer, 0, "out of");
    this.multiply([basis, rows, 1], [spread, rows, 1], [rows, rows, rows]);
    this.blend(basis, RIDGE, at.product, 1 / trace, rows * rows);
    this.kernels.orthonormalise(4 * basis, rows);
    this.rotate(layer, 0, "into");
  }

  /** Turns a layer's part of the gradient, or of Adam's means, into its basis or out of it. */
  private rotate({ basis, rows, columns, offset }: Layer, whole: number, way: "into" | "out of"): void {
    if (basis === undefined) return;
    this.multiply(
      way === "into" ? [basis, rows, 1] : [basis, 1, rows],
      [whole + offset, columns, 1],
      [rows, rows, columns],
    );
    this.heap.copyWithin(whole + offset, this.at.product, this.at.product + rows * columns);
  }

  /** Each operand is a position and two strides. The result lies at `at.product`. */
  private multiply([a, ...aStrides]: number[], [b, ...bStrides]: number[], sizes: number[]): void {
    const { product, scratch } = this.at;
    this.kernels.multiply(4 * a, ...aStrides, 4 * b, ...bStrides, 4 * product, sizes[2], ...sizes, 0, 4 * scratch);
  }

  /** x = p·x + q·y. */
  private blend(x: number, p: number, y: number, q: number, size: number): void {
    this.kernels.combine(4 * x, p, 4 * y, q, size, 4 * x);
  }
}
