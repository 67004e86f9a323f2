import { times } from "../common/lists.ts";
import { countBelow } from "./ranks.ts";
import { clamp } from "./special.ts";

export interface Knot {
  at: number;
  /** The logarithm of the function there. */
  log: number;
}

export interface Precision {
  /** The largest spacing of knots, in SDs of the peaks. */
  spacing: number;
  /** How much the last halving of the spacing may change the log of the integral. */
  tolerance: number;
  mostKnots: number;
}

/** Where the function is this far below its top, on the log scale, it counts for nothing. */
const NEGLIGIBLE = 16;
const FIRST_REACH = 5;

/**
 * A positive function on the real line, traced by knots that are evenly spaced wherever it has mass. There the
 * trapezoid rule errs by about exp(−2π² / spacing²), so a few dozen knots give many digits.
 */
export class LogCurve<Item extends Knot = Knot> {
  knots: Item[];
  logIntegral = Number.NaN;
  /** The distance between the closest knots. */
  step: number;
  /** False if the knots ran out before the precision was reached. */
  settled = false;
  private top = -Infinity;
  private cumulative?: Float64Array;

  /** Starts from knots `spread` apart around `centre`, and finds peaks of any width. */
  constructor(knotAt: (at: number) => Item, centre: number, spread: number, precision: Precision) {
    this.step = spread;
    this.knots = times(2 * FIRST_REACH + 1, (i) => knotAt(centre + (i - FIRST_REACH) * spread));
    this.measure();
    while (!this.settled && this.knots.length < precision.mostKnots && this.step > 1e-9 * spread) {
      const before = this.logIntegral;
      const widened = this.widen(knotAt, spread);
      if (!widened) this.halve(knotAt);
      const curvature = this.measure();
      const isResolved =
        curvature <= precision.spacing ** 2 && Math.abs(this.logIntegral - before) <= precision.tolerance;
      this.settled = this.top === -Infinity || (!widened && isResolved);
    }
  }

  /** The place below which `level` of the mass lies, taking the logarithm as straight between knots. */
  quantile(level: number): { at: number; left: Item; right: Item } {
    this.cumulative ??= this.accumulate();
    const { knots, cumulative } = this;
    const mass = level * cumulative[cumulative.length - 1];
    const end = countBelow(cumulative, mass);
    const [left, right] = [knots[end - 1], knots[end]];
    const share = (mass - cumulative[end - 1]) / (cumulative[end] - cumulative[end - 1]);
    const rise = right.log - left.log;
    const along = Math.log1p(share * Math.expm1(rise)) / rise;
    return { at: left.at + (along <= 1 ? along : share) * (right.at - left.at), left, right };
  }

  /** A knot's weight in the trapezoid rule. */
  widthAt(i: number): number {
    const { knots } = this;
    return (knots[Math.min(i + 1, knots.length - 1)].at - knots[Math.max(i - 1, 0)].at) / 2;
  }

  /** Adds a knot beyond an end that still has mass, if either has. */
  private widen(knotAt: (at: number) => Item, spread: number): boolean {
    const { knots } = this;
    const [first, last] = [knots[0], knots[knots.length - 1]];
    if (this.hasMass(first)) knots.unshift(knotAt(first.at - spread));
    if (this.hasMass(last)) knots.push(knotAt(last.at + spread));
    return this.hasMass(first) || this.hasMass(last);
  }

  /** Splits every gap beside a knot with mass, or beside a local top, which may hide a narrow peak. */
  private halve(knotAt: (at: number) => Item): void {
    const { knots } = this;
    const matters = (i: number): boolean =>
      this.hasMass(knots[i]) || (knots[i].log > knots[i - 1]?.log && knots[i].log >= knots[i + 1]?.log);
    this.step /= 2;
    this.knots = [knots[0]];
    const fill = (from: number, to: number): void => {
      const parts = Math.round((to - from) / this.step);
      for (let part = 1; part < parts; part++) this.knots.push(knotAt(from + ((to - from) * part) / parts));
    };
    for (let i = 1; i < knots.length; i++) {
      if (matters(i - 1) || matters(i)) fill(knots[i - 1].at, knots[i].at);
      this.knots.push(knots[i]);
    }
  }

  /** Integrates, and returns the mean second difference of the logarithm: (step / SD)² for a normal peak. */
  private measure(): number {
    const { knots } = this;
    for (const { log } of knots) if (log > this.top) this.top = log;
    let total = 0;
    let bending = 0;
    for (let i = 0; i < knots.length; i++) {
      const mass = Math.exp(knots[i].log - this.top) * this.widthAt(i) || 0;
      total += mass;
      bending += mass * Math.abs(this.bendAt(i));
    }
    this.logIntegral = this.top + Math.log(total);
    return bending / total;
  }

  private accumulate(): Float64Array {
    const { knots } = this;
    const cumulative = new Float64Array(knots.length);
    for (let i = 1; i < knots.length; i++) {
      const fall = Math.abs(knots[i].log - knots[i - 1].log);
      const height = Math.exp(Math.max(knots[i].log, knots[i - 1].log) - this.top);
      const meanHeight = fall > 0 ? (height * -Math.expm1(-fall)) / fall : height;
      // A parabola lies above its chord by a twelfth of its second difference, on average.
      const bulge = Math.exp(-(this.bendAt(i - 1) + this.bendAt(i)) / 24);
      cumulative[i] = cumulative[i - 1] + meanHeight * bulge * (knots[i].at - knots[i - 1].at);
    }
    return cumulative;
  }

  /** The second difference of the logarithm. It is capped so that a cliff does not ask for knots without end. */
  private bendAt(i: number): number {
    const { knots } = this;
    return clamp(knots[i - 1]?.log - 2 * knots[i].log + knots[i + 1]?.log, -10, 10) || 0;
  }

  private hasMass({ log }: Knot): boolean {
    return log > this.top - NEGLIGIBLE;
  }
}
