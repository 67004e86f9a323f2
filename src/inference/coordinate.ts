import type { Distribution } from "../stats/distributions.ts";
import { clamp, logistic } from "../stats/special.ts";

/** The interquartile range of a standard normal distribution. */
const NORMAL_IQR = 1.349;

/** Spreads a prior's support over the whole real line: by a logit between two bounds, or a logarithm from one. */
export class Coordinate {
  /** The prior's median, and its SD as judged by its quartiles. */
  readonly centre: number;
  readonly spread: number;
  /** `moveTo` sets these: the natural value and the prior's log density, with their derivatives along the line. */
  value = Number.NaN;
  valueSlope = Number.NaN;
  logPrior = Number.NaN;
  logPriorSlope = Number.NaN;

  private readonly prior: Distribution;
  private readonly lowest: number;
  private readonly highest: number;
  /** Past these positions a double can no longer tell the value from its bound. */
  private readonly first: number;
  private readonly last: number;

  constructor(prior: Distribution) {
    this.prior = prior;
    [this.lowest, this.highest] = prior.support;
    const margin = (bound: number): number => Math.max(1e-100, 4e-15 * Math.abs(bound));
    this.first = this.lowest > -Infinity ? this.positionOf(this.lowest + margin(this.lowest)) : -Infinity;
    this.last = this.highest < Infinity ? this.positionOf(this.highest - margin(this.highest)) : Infinity;
    const [lower, median, upper] = [0.25, 0.5, 0.75].map((level) =>
      clamp(this.positionOf(prior.quantile(level)), this.first, this.last),
    );
    this.centre = median;
    this.spread = (upper - lower) / NORMAL_IQR || 1;
  }

  positionOf(value: number): number {
    const { lowest, highest } = this;
    if (lowest > -Infinity) return Math.log(highest < Infinity ? (value - lowest) / (highest - value) : value - lowest);
    return highest < Infinity ? -Math.log(highest - value) : value;
  }

  valueAt(position: number): number {
    const { lowest, highest } = this;
    const held = clamp(position, this.first, this.last);
    if (lowest > -Infinity) return lowest + (highest < Infinity ? (highest - lowest) * logistic(held) : Math.exp(held));
    return highest < Infinity ? highest - Math.exp(-held) : held;
  }

  moveTo(position: number): void {
    const { lowest, highest, prior } = this;
    const value = this.valueAt(position);
    // positionOf is log(above) − log(below), less the term of any bound that is infinite.
    const [above, below] = [1 / (value - lowest), 1 / (highest - value)];
    this.value = value;
    this.valueSlope = 1 / (above + below || 1);
    this.logPrior = prior.logDensity(value) + Math.log(this.valueSlope);
    this.logPriorSlope = (prior.slope(value) + above - below) * this.valueSlope;
    if (position >= this.first && position <= this.last) return;
    // A prior such as beta(0.1, 0.1) has mass out here. Its log density goes on in a straight line.
    const excess = position - clamp(position, this.first, this.last);
    this.logPriorSlope = -Math.sign(excess) * Math.abs(this.logPriorSlope);
    this.logPrior += excess * this.logPriorSlope;
    this.valueSlope = 0;
  }
}
