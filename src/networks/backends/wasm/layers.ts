import type { Tensor } from "@tensorflow/tfjs-core";
import { attend, MEAN_SQUARE_FLOOR, normalise } from "../../layers/attention.ts";
import { silu } from "../../layers/dense.ts";
import { gruStep } from "../../layers/recurrent.ts";
import { fuse } from "./fuse.ts";
import type { Heap } from "./heap.ts";

export function fuseLayers(heap: Heap): void {
  const { kernels } = heap;
  const pointers = (...tensors: Tensor[]): number[] => tensors.map((tensor) => heap.pointer(tensor));
  const rowsAndWidth = ({ shape, size, rank }: Tensor): number[] => [size / shape[rank - 1], shape[rank - 1]];

  fuse(silu, {
    inputs: ["x"],
    forward: ({ x }) => heap.tensor(x.shape, (y) => kernels.silu(...pointers(x), x.size, y)),
    backward: (dy, { x }) => ({
      x: () => heap.tensor(x.shape, (dx) => kernels.siluGradient(...pointers(x, dy), x.size, dx)),
    }),
  });

  fuse(normalise, {
    inputs: ["x"],
    forward: ({ x }) =>
      heap.tensor(x.shape, (y) => kernels.normalise(...pointers(x), ...rowsAndWidth(x), MEAN_SQUARE_FLOOR, y)),
    backward: (dy, { x }) => ({
      x: () =>
        heap.tensor(x.shape, (dx) =>
          kernels.normaliseGradient(...pointers(x, dy), ...rowsAndWidth(x), MEAN_SQUARE_FLOOR, dx),
        ),
    }),
  });

  fuse(gruStep, {
    inputs: ["fromInput", "fromState", "state"],
    forward: ({ fromInput, fromState, state }) =>
      heap.tensor(state.shape, (next) =>
        kernels.gruStep(...pointers(fromInput, fromState, state), ...state.shape, next),
      ),
    backward(dy, { fromInput, fromState, state }) {
      const given = [...pointers(fromInput, fromState, state, dy), ...state.shape];
      const slopes = [fromInput, fromState, state].map(({ shape }) => heap.tensor(shape));
      kernels.gruStepGradient(...given, ...pointers(...slopes));
      return { fromInput: () => slopes[0], fromState: () => slopes[1], state: () => slopes[2] };
    },
  });

  /** Calls an attention kernel on each sequence of a batch. The last of `tensors` takes the result. */
  function eachSequence(kernel: typeof kernels.attend, heads: number, tensors: Tensor[]): Tensor {
    const [count, rows, triple] = tensors[0].shape;
    const size = triple / 3 / heads;
    const scratch = heap.scratch(2 * rows * rows + 8 * Math.max(rows, size));
    for (let i = 0; i < count; i++) {
      kernel(
        ...tensors.map((tensor) => heap.pointer(tensor) + (4 * i * tensor.size) / count),
        rows,
        heads,
        size,
        scratch,
      );
    }
    return tensors[tensors.length - 1];
  }

  fuse(attend, {
    inputs: ["x", "penalties"],
    forward({ x, penalties }, { heads }) {
      const [count, rows, triple] = x.shape;
      return eachSequence(kernels.attend, heads, [x, penalties, heap.tensor([count, rows, triple / 3])]);
    },
    backward: (dy, { x, penalties }, { heads }) => ({
      x: () => eachSequence(kernels.attendGradient, heads, [x, penalties, dy, heap.tensor(x.shape)]),
    }),
  });
}
