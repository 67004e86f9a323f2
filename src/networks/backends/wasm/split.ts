import type { SplitVAttrs, Tensor } from "@tensorflow/tfjs-core";
import { tf } from "../../tf.ts";
import { replaceKernel } from "./fuse.ts";
import type { Heap } from "./heap.ts";

/** tfjs's own split copies the whole tensor for each part, so a recurrent network's cost would grow with length². */
export function replaceSplit(heap: Heap): void {
  replaceKernel<{ x: Tensor }, SplitVAttrs>(tf.SplitV, ({ x }, { numOrSizeSplits, axis: written }) => {
    if (x.dtype !== "float32") return undefined;
    const [axis] = tf.util.parseAxisParam(written, x.shape);
    const rows = tf.util.sizeFromShape(x.shape.slice(0, axis));
    const stride = x.size / rows;
    let first = 0;
    return tf.backend_util.prepareSplitSize(x, numOrSizeSplits, axis).map((length) => {
      const part = heap.tensor(x.shape.with(axis, length));
      const [from, to, width] = [heap.floats(x), heap.floats(part), part.size / rows];
      for (let row = 0; row < rows; row++) {
        for (let i = 0; i < width; i++) to[row * width + i] = from[row * stride + first + i];
      }
      first += width;
      return part;
    });
  });
}
