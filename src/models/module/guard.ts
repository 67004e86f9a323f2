import { messageOf } from "../../common/errors.ts";
import { listOf, significant } from "../../common/words.ts";
import type { DataSet } from "../../experiment/data-set.ts";
import type { Encoding } from "../../experiment/experiment.ts";
import { Random } from "../../stats/random.ts";
import { clamp } from "../../stats/special.ts";
import type { Learner, LearnerSource } from "../learner.ts";
import type { FeatureScope, Likelihood, Model, Values } from "../model.ts";
import { lineOf } from "./evaluate.ts";

class ModuleError extends Error {}

/** Wraps a user's functions, so that a throw or a senseless number stops the run and says where and at which values. */
export class Guard {
  private readonly file: string;

  constructor(file: string) {
    this.file = file;
  }

  run<Result>(part: string, values: Values, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw this.failure(part, values, error);
    }
  }

  failure(part: string, values: Values, error: unknown): Error {
    if (error instanceof ModuleError) return error;
    const line = lineOf(error, this.file);
    const at = listOf(Object.entries(values).map(([name, value]) => `${name} = ${significant(value, 6)}`));
    const place = line ? `${this.file}:${line}` : this.file;
    return new ModuleError(`${place}: ${part} failed${at && ` with ${at}`}: ${messageOf(error)}`);
  }

  learner(source: LearnerSource): LearnerSource {
    return {
      start: (values, stimuli, random) =>
        this.run(
          "learner.start",
          values,
          () => new GuardedLearner(source.start(values, stimuli, strict(random)), values, this),
        ),
    };
  }

  simulator<Design, Data extends DataSet>(
    simulate: Model<Design, Data>["simulate"],
    check: (data: Data, design: Design) => void,
  ): Model<Design, Data>["simulate"] {
    return (values, design, random) =>
      this.run("simulate", values, () => {
        const data = simulate(values, design, strict(random));
        check(data, design);
        return data;
      });
  }

  likelihood<Data>(create: (data: Data) => Likelihood, names: string[]): (data: Data) => Likelihood {
    const at = <Result>(part: string, point: Float64Array, work: () => Result): Result => {
      try {
        return work();
      } catch (error) {
        throw this.failure(part, Object.fromEntries(names.map((name, i) => [name, point[i]])), error);
      }
    };
    return (data) => {
      const inner = this.run("likelihood", {}, () => create(data));
      const terms =
        (part: "pointwise" | "stepwise"): Likelihood["pointwise"] =>
        (point) =>
          at(part, point, () => Float64Array.from((inner as Required<Likelihood>)[part](point), logProbability));
      return {
        logDensity: (point, gradient) =>
          at("logDensity", point, () => logProbability(inner.logDensity(point, gradient))),
        pointwise: terms("pointwise"),
        stepwise: inner.stepwise && terms("stepwise"),
      };
    };
  }

  features<Data extends DataSet>(
    create: (scope: FeatureScope) => Encoding<Data>,
  ): (scope: FeatureScope) => Encoding<Data> {
    return (scope) => {
      const inner = this.run("features", {}, () => create(scope));
      return {
        shape: inner.shape,
        encode: (data, into, offset) =>
          this.run("encode", {}, () => {
            inner.encode(data, into, offset);
            const bad = into.subarray(offset, offset + inner.shape[0]).findIndex((value) => !Number.isFinite(value));
            if (bad >= 0) throw new Error(`it gave ${into[offset + bad]} as feature ${bad}.`);
          }),
      };
    };
  }
}

/** A stream split off another, on which a coin with a NaN for its chance is an error, and not always 0. */
function strict(random: Random): Random {
  return new StrictRandom(random.int32(), random.int32(), random.int32(), random.int32());
}

class StrictRandom extends Random {
  override bernoulli(chance: number): 0 | 1 {
    return super.bernoulli(probability(chance, "a response or other event was given"));
  }
}

/** Its methods are the simulator's inner loop, so they make no closures. */
class GuardedLearner implements Learner {
  private readonly inner: Learner;
  private readonly values: Values;
  private readonly guard: Guard;

  constructor(inner: Learner, values: Values, guard: Guard) {
    const missing = (["predict", "learn", "copy"] as const).filter((method) => typeof inner?.[method] !== "function");
    if (missing.length > 0) throw new Error(`the learner that it returned lacks ${listOf(missing)}.`);
    this.inner = inner;
    this.values = values;
    this.guard = guard;
  }

  predict(stimulus: number): number {
    try {
      return probability(this.inner.predict(stimulus), "it returned");
    } catch (error) {
      throw this.guard.failure("predict", this.values, error);
    }
  }

  learn(stimulus: number, feedback: number): void {
    try {
      this.inner.learn(stimulus, feedback);
    } catch (error) {
      throw this.guard.failure("learn", this.values, error);
    }
  }

  copy(): Learner {
    return this.guard.run("copy", this.values, () => new GuardedLearner(this.inner.copy(), this.values, this.guard));
  }
}

/** Allows for rounding in a sum that should come to 0 or 1. */
const SLACK = 1e-9;

export function probability(value: unknown, source: string): number {
  if (typeof value === "number" && value >= -SLACK && value <= 1 + SLACK) return clamp(value, 0, 1);
  throw new Error(`${source} ${value} as a probability, which must be a number from 0 to 1.`);
}

function logProbability(value: number): number {
  if (typeof value === "number" && value < Infinity) return value;
  throw new Error(`it returned ${value} as a log likelihood.`);
}
