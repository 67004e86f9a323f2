import type { Tensor, Variable } from "@tensorflow/tfjs-core";
import type { Random } from "../stats/random.ts";
import { tf } from "./tf.ts";

/** Where one weight tensor lies in a network's flat list of numbers. */
export interface Block {
  shape: number[];
  offset: number;
  size: number;
}

/** A network's weights. Layers ask for them while being built, and they travel as one flat array. */
export class Weights {
  readonly blocks: Block[] = [];
  readonly variables: Variable[] = [];
  size = 0;
  private readonly starts: ((random: Random, index: number) => number)[] = [];

  /** `start` gives each number's value before training. */
  add(shape: number[], start: (random: Random, index: number) => number): Tensor {
    const variable = tf.tidy(() => tf.variable(tf.zeros(shape)));
    this.blocks.push({ shape, offset: this.size, size: variable.size });
    this.variables.push(variable);
    this.starts.push(start);
    this.size += variable.size;
    return variable;
  }

  initial(random: Random): Float32Array {
    const flat = new Float32Array(this.size);
    this.blocks.forEach(({ offset, size }, block) => {
      for (let i = 0; i < size; i++) flat[offset + i] = this.starts[block](random, i);
    });
    return flat;
  }

  assign(flat: Float32Array): void {
    tf.tidy(() => {
      this.blocks.forEach(({ shape, offset, size }, block) => {
        this.variables[block].assign(tf.tensor(flat.subarray(offset, offset + size), shape));
      });
    });
  }

  dispose(): void {
    tf.dispose(this.variables);
  }
}
