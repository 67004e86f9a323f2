import type { DataSet } from "../experiment/data-set.ts";
import type { Likelihood } from "../models/model.ts";
import type { Study } from "../models/study.ts";
import type { Random } from "../stats/random.ts";
import { Coordinate } from "./coordinate.ts";
import type { Fit } from "./method.ts";

export const NO_LIKELIHOOD = "needs a likelihood, which this model does not give";

/** Prior × likelihood of one data set, over a position on the real line for each free parameter. */
export class PosteriorDensity {
  readonly coordinates: Coordinate[];
  readonly likelihood: Likelihood;
  /** Every parameter's natural value, as the likelihood takes them. */
  readonly point: Float64Array;
  private readonly pointGradient: Float64Array;
  /** Where each free parameter stands in `point`. */
  private readonly slots: number[];

  constructor({ model, prior }: Pick<Study, "model" | "prior">, data: DataSet) {
    if (!model.likelihood) throw new Error(`This step ${NO_LIKELIHOOD}.`);
    const names = model.parameters.map(({ name }) => name);
    this.likelihood = model.likelihood(data);
    this.coordinates = prior.free.map(({ distribution }) => new Coordinate(distribution));
    this.slots = prior.free.map(({ name }) => names.indexOf(name));
    this.point = Float64Array.from(names, (name) => prior.fixed[name]);
    this.pointGradient = new Float64Array(names.length);
  }

  /** A `LogDensity` whose integral is the evidence. */
  readonly logDensity = (position: Float64Array, gradient: Float64Array): number => {
    const { coordinates, slots, pointGradient } = this;
    let logPrior = 0;
    for (let i = 0; i < coordinates.length; i++) logPrior += this.move(i, position[i]);
    const total = logPrior + this.logLikelihood();
    for (let i = 0; i < coordinates.length; i++) {
      gradient[i] = coordinates[i].logPriorSlope + pointGradient[slots[i]] * coordinates[i].valueSlope;
    }
    return total;
  };

  /** Moves one free parameter, and returns its log prior there. */
  move(parameter: number, position: number): number {
    const coordinate = this.coordinates[parameter];
    coordinate.moveTo(position);
    this.point[this.slots[parameter]] = coordinate.value;
    return coordinate.logPrior;
  }

  /** Moves every free parameter to one of a fit's draws. */
  moveToDraw(draws: Float64Array[], draw: number): void {
    for (let i = 0; i < draws.length; i++) this.point[this.slots[i]] = draws[i][draw];
  }

  logLikelihood(): number {
    return this.likelihood.logDensity(this.point, this.pointGradient);
  }
}

/** Data that the model rules out have no posterior. One such person should not stop the fits of all the others. */
export function impossibleFit({ prior }: Study, count: number, random: Random): Omit<Fit, "method"> {
  return {
    draws: prior.drawColumns(count, random),
    flag: "the model cannot produce these data, so this is the prior",
    evidence: { log: -Infinity, se: 0 },
  };
}
