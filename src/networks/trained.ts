import { InputError } from "../common/errors.ts";
import type { DataSet } from "../experiment/data-set.ts";
import { type Random, randomStream } from "../stats/random.ts";
import { type Encodings, encodingFor, sizeOf } from "./examples.ts";
import { type Blueprint, withNetwork } from "./network.ts";

/** The mean loss on training data since the entry before, and on held-out data. */
export interface History {
  step: number[];
  loss: number[];
  val_loss: number[];
}

/** Raise it whenever stored weights would come to mean something else: a changed layer, or a changed encoding. */
export const FORMAT = 3;

export interface TrainedNetwork {
  /** The FORMAT of the release that trained it. */
  format: number;
  blueprint: Blueprint;
  weights: Float32Array;
  history: History;
  /** The step whose weights these are: the last online, and the one with the lowest `val_loss` offline. */
  keptStep: number;
  /** Only offline training sees a data set twice, so only it can overfit. */
  mode: "online" | "offline";
}

export interface Questions {
  encodings: Encodings;
  batch: { data: DataSet; random: Random }[];
  draws: number;
}

/** Each data set's answer from the head. They go through one by one, so that none can depend on the others. */
export function answer(trained: TrainedNetwork, questions: Questions, backend: string): Promise<ArrayLike<number>[]> {
  const { blueprint, weights } = trained;
  const encoding = encodingFor(blueprint.summary, questions.encodings);
  return withNetwork(blueprint, backend, async (network) => {
    if (String(encoding.shape) !== String(blueprint.input)) {
      throw outdated(`takes ${blueprint.input.join(" × ")} inputs, and these data give ${encoding.shape.join(" × ")}`);
    }
    if (weights.length !== network.weights.size) {
      throw outdated(`has ${weights.length} weights, and its architecture needs ${network.weights.size}`);
    }
    network.weights.assign(weights);
    const answers: ArrayLike<number>[] = [];
    for (const { data, random } of questions.batch) {
      const input = new Float32Array(sizeOf(encoding.shape));
      encoding.encode(data, input, 0);
      answers.push(await network.answer(input, questions.draws, random));
    }
    return answers;
  });
}

/** For each data set, a classifier's log probability of each class. */
export async function classify(
  trained: TrainedNetwork,
  encodings: Encodings,
  dataSets: DataSet[],
  backend: string,
): Promise<number[][]> {
  const unused = randomStream(0);
  const batch = dataSets.map((data) => ({ data, random: unused }));
  return (await answer(trained, { encodings, batch, draws: 0 }, backend)).map((values) => Array.from(values));
}

export function outdated(clause: string): InputError {
  return new InputError(`The stored network ${clause}. Run the run folder's spec.yaml to train it again.`);
}
