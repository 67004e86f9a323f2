import type { BatchMatMulAttrs, Tensor } from "@tensorflow/tfjs-core";
import { affine } from "../../layers/dense.ts";
import { tf } from "../../tf.ts";
import { fuse, replaceKernel } from "./fuse.ts";
import type { Heap } from "./heap.ts";

interface Product extends Partial<BatchMatMulAttrs> {
  /** Those of one product: rows, inner length and columns. */
  sizes: [number, number, number];
  bias?: Tensor;
}

/** tfjs's own product is many times slower when an operand is transposed, as it is in every gradient. */
export function fuseProducts(heap: Heap): void {
  fuse(affine, {
    inputs: ["x", "matrix", "bias"],
    forward({ x, matrix, bias }) {
      const [inputs, outputs] = matrix.shape;
      return multiply(heap, x, matrix, [...x.shape.slice(0, -1), outputs], {
        sizes: [x.size / inputs, inputs, outputs],
        bias,
      });
    },
    backward(dy, { x, matrix }) {
      const [inputs, outputs] = matrix.shape;
      const rows = x.size / inputs;
      return {
        x: () => multiply(heap, dy, matrix, x.shape, { sizes: [rows, outputs, inputs], transposeB: true }),
        matrix: () => multiply(heap, x, dy, matrix.shape, { sizes: [inputs, rows, outputs], transposeA: true }),
        bias: () => heap.tensor([outputs], (sums) => heap.kernels.columnSums(heap.pointer(dy), rows, outputs, sums)),
      };
    },
  });

  replaceKernel<Record<"a" | "b", Tensor>, BatchMatMulAttrs>(tf.BatchMatMul, ({ a, b }, { transposeA, transposeB }) => {
    const leading = a.shape.slice(0, -2);
    if (!tf.util.arraysEqual(leading, b.shape.slice(0, -2))) return undefined;
    const [rows, inner] = transposeA ? a.shape.slice(-2).reverse() : a.shape.slice(-2);
    const columns = b.shape[b.rank - (transposeB ? 2 : 1)];
    return multiply(heap, a, b, [...leading, rows, columns], { sizes: [rows, inner, columns], transposeA, transposeB });
  });
}

/** As many products as `a` holds matrices. */
function multiply(heap: Heap, a: Tensor, b: Tensor, shape: number[], product: Product): Tensor {
  const { sizes, transposeA, transposeB, bias } = product;
  const [rows, inner, columns] = sizes;
  const aStrides = transposeA ? [1, rows] : [inner, 1];
  const bStrides = transposeB ? [1, inner] : [columns, 1];
  const rest = [columns, ...sizes, bias ? heap.pointer(bias) : 0, heap.scratch(8 * inner)];
  return heap.tensor(shape, (c) => {
    for (let i = 0; i < a.size / (rows * inner); i++) {
      const [aAt, bAt] = [heap.pointer(a) + 4 * i * rows * inner, heap.pointer(b) + 4 * i * inner * columns];
      heap.kernels.multiply(aAt, ...aStrides, bAt, ...bStrides, c + 4 * i * rows * columns, ...rest);
    }
  });
}
