import type { Tensor } from "@tensorflow/tfjs-core";
import { notInThisVersion } from "../common/errors.ts";
import type { Typed, Variant } from "../common/schema.ts";
import { sum } from "../stats/describe.ts";
import type { Random } from "../stats/random.ts";
import { useBackend } from "./backends/use.ts";
import { HEADS } from "./heads/list.ts";
import type { Head, Summary, SummaryDefinition } from "./parts.ts";
import { SUMMARIES } from "./summaries/list.ts";
import { readBack, tf } from "./tf.ts";
import { Weights } from "./weights.ts";

/** All that is needed to build a network, but for its weights. */
export interface Blueprint {
  summary: Typed;
  head: Typed;
  /** The shape of one encoded data set. */
  input: number[];
  /** How many parameters, or classes. */
  targets: number;
}

/** Encoded data sets with their targets, one after another. */
export interface Batch {
  count: number;
  inputs: Float32Array;
  targets: Float32Array;
}

/** Builds the network on a back end, lends it to `use`, and frees its tensors. */
export async function withNetwork<Result>(
  blueprint: Blueprint,
  backend: string,
  use: (network: Network) => Result | Promise<Result>,
): Promise<Result> {
  await useBackend(backend);
  const network = new Network(blueprint);
  try {
    return await use(network);
  } finally {
    network.weights.dispose();
  }
}

export function summaryDefinition(summary: Typed): SummaryDefinition {
  return definitionOf(summary, SUMMARIES);
}

/** A summary followed by a head. */
export class Network {
  readonly weights = new Weights();
  private readonly blueprint: Blueprint;
  private readonly summary: Summary;
  private readonly head: Head;

  constructor(blueprint: Blueprint) {
    const { summary, head, input, targets } = blueprint;
    this.blueprint = blueprint;
    this.summary = summaryDefinition(summary).build(summary, input, this.weights);
    this.head = definitionOf(head, HEADS).build(head, { summary: this.summary.size, target: targets }, this.weights);
  }

  /** The batch's total loss. */
  async loss(batch: Batch, random: Random): Promise<number> {
    return sum(await readBack(() => this.losses(batch, random)));
  }

  /** Returns the batch's total loss, and writes its gradient into `into`. */
  async gradient(batch: Batch, random: Random, into: Float32Array): Promise<number> {
    const { variables, blocks } = this.weights;
    const { value, grads } = tf.tidy(() => tf.engine().gradients(() => this.losses(batch, random), variables));
    const [losses, ...parts] = await Promise.all([value, ...grads].map((tensor) => tensor.data()));
    tf.dispose([value, grads]);
    for (const [block, part] of parts.entries()) into.set(part, blocks[block].offset);
    return sum(losses);
  }

  /** What the head says about one encoded data set. */
  async answer(input: Float32Array, draws: number, random: Random): Promise<ArrayLike<number>> {
    const summary = tf.tidy(() => this.summarise(input, 1));
    const answer = await this.head.answer(summary, draws, random);
    summary.dispose();
    return answer;
  }

  private losses({ count, inputs, targets }: Batch, random: Random): Tensor {
    return this.head.loss(this.summarise(inputs, count), tf.tensor(targets, [count, this.blueprint.targets]), random);
  }

  private summarise(inputs: Float32Array, count: number): Tensor {
    return this.summary.apply(tf.tensor(inputs, [count, ...this.blueprint.input]));
  }
}

function definitionOf<Definition extends Variant>({ type }: Typed, list: Definition[]): Definition {
  return list.find((candidate) => candidate.type === type) ?? notInThisVersion(`network of type "${type}"`);
}
