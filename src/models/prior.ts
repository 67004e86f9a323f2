import { once, times } from "../common/lists.ts";
import { didYouMean, listOf } from "../common/words.ts";
import { mean, sd } from "../stats/describe.ts";
import { cdfAt, type Distribution, folded } from "../stats/distributions.ts";
import { distributionOf, parsePrior } from "../stats/prior-text.ts";
import type { Random } from "../stats/random.ts";
import { SCALES, type Scale } from "../stats/scales.ts";
import { clamp, normalCdf, normalQuantile } from "../stats/special.ts";
import type { Parameter, Priors, Values } from "./model.ts";

/** A parameter that has a prior, and so is estimated. */
export interface FreeParameter extends Scale {
  name: string;
  meaning: string;
  /** Such as `logit_eps`. */
  unconstrainedName: string;
  /** On the natural scale, after bounds and folding. */
  distribution: Distribution;
  /** Φ⁻¹(F(x)): standard normal under the prior. */
  toNormal(natural: number): number;
  /** The inverse of `toNormal`. Always inside the prior's support. */
  fromNormal(z: number): number;
}

/** The priors of all of a model's parameters, which are independent. */
export class JointPrior {
  readonly free: FreeParameter[] = [];
  readonly fixed: Values = {};
  /** Has every key already, since copying an object is far faster than adding keys to one. */
  private readonly template: Values;

  constructor(parameters: readonly Parameter[], priors: Priors) {
    for (const parameter of parameters) {
      const prior = priors[parameter.name] ?? parameter.prior;
      if (typeof prior === "string") this.free.push(freeParameter(parameter, prior));
      else this.fixed[parameter.name] = foldedValue(parameter, prior);
    }
    this.template = Object.fromEntries(parameters.map(({ name }) => [name, this.fixed[name] ?? Number.NaN]));
  }

  /** Every parameter's value, given the free ones in order. */
  valuesAt(point: ArrayLike<number>): Values {
    const values = { ...this.template };
    for (let i = 0; i < this.free.length; i++) values[this.free[i].name] = point[i];
    return values;
  }

  draw(random: Random): Values {
    return this.valuesAt(this.free.map((parameter) => parameter.fromNormal(random.normal())));
  }

  /** Draws as a fit holds them: a column for each free parameter. */
  drawColumns(count: number, random: Random): Float64Array[] {
    return this.free.map(({ fromNormal }) => new Float64Array(count).map(() => fromNormal(random.normal())));
  }
}

export function foldedValue(parameter: Parameter, value: number): number {
  // Rounding makes a fixed 0.9 read 0.1, not 0.09999999999999998.
  return parameter.folded && value > 0.5 ? Number((1 - value).toFixed(15)) : value;
}

const Z_LIMIT = 6;
const INTERVALS = 1024;
/** Keeps logits and logs finite when a quantile rounds to the end of its range. */
const NEAREST_TO_END = 1e-15;

function freeParameter(parameter: Parameter, prior: string): FreeParameter {
  const { name, meaning } = parameter;
  const written = distributionOf(parsePrior(prior));
  const distribution = parameter.folded ? folded(written) : written;
  const scale = SCALES[parameter.scale];
  const [lowest, highest] = distribution.support;
  const inner: [number, number] =
    parameter.scale === "identity"
      ? [lowest, highest]
      : [Math.max(lowest, 1e-100), parameter.scale === "logit" ? Math.min(highest, 1 - NEAREST_TO_END) : highest];

  // Quantiles can cost microseconds each, so they are tabulated. Interpolation errs by about 2e-5 prior SDs.
  const knots = once(() =>
    Float64Array.from({ length: INTERVALS + 1 }, (_, knot) => {
      const z = Z_LIMIT * ((2 * knot) / INTERVALS - 1);
      return scale.unconstrain(clamp(distribution.quantile(normalCdf(z)), ...inner));
    }),
  );

  return {
    ...scale,
    name,
    meaning,
    unconstrainedName: parameter.scale === "identity" ? name : `${parameter.scale}_${name}`,
    distribution,
    toNormal: (natural) => clamp(normalQuantile(clamp(cdfAt(distribution, natural), 0, 1)), -Z_LIMIT, Z_LIMIT),
    fromNormal(z) {
      const table = knots();
      const at = (clamp(z / Z_LIMIT, -1, 1) + 1) * (INTERVALS / 2);
      const below = Math.min(at | 0, INTERVALS - 1);
      return clamp(
        scale.constrain(table[below] + (at - below) * (table[below + 1] - table[below])),
        inner[0],
        inner[1],
      );
    },
  };
}

const MOMENT_NODES = 1000;

/** The prior's mean and SD, on the unconstrained scale. */
export function priorMoments({ fromNormal, unconstrain }: FreeParameter): { mean: number; sd: number } {
  const nodes = times(MOMENT_NODES, (node) => unconstrain(fromNormal(normalQuantile((node + 0.5) / MOMENT_NODES))));
  return { mean: Number(mean(nodes).toFixed(10)), sd: sd(nodes) };
}

export function notEstimated(name: string, estimated: string[]): string {
  return `"${name}" is not estimated.${didYouMean(name, estimated)} The parameters with a prior are ${listOf(estimated)}.`;
}
