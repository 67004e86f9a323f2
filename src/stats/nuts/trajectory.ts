class Site {
  readonly point: Float64Array;
  readonly gradient: Float64Array;
  logDensity = Number.NaN;
  energy = Number.NaN;

  constructor(size: number) {
    this.point = new Float64Array(size);
    this.gradient = new Float64Array(size);
  }

  moveTo(other: Site): void {
    copy(other.point, this.point);
    copy(other.gradient, this.gradient);
    this.logDensity = other.logDensity;
    this.energy = other.energy;
  }
}

/** An end of the trajectory. Momenta are in units of the chain's `scales`, so that they are standard normal. */
export class End extends Site {
  readonly momentum = new Float64Array(this.point.length);
}

/** A stretch of the trajectory, which stands at the site drawn from it. */
export class Stretch extends Site {
  firstMomentum = new Float64Array(this.point.length);
  lastMomentum = new Float64Array(this.point.length);
  readonly momentumSum = new Float64Array(this.point.length);
  weight = Number.NaN;

  startAt(end: End, weight: number): void {
    this.moveTo(end);
    this.weight = weight;
    for (let i = 0; i < end.momentum.length; i++) {
      this.firstMomentum[i] = this.lastMomentum[i] = this.momentumSum[i] = end.momentum[i];
    }
  }

  /** Returns whether the whole goes on without a U-turn, and so does each part with one step of the other. */
  append(next: Stretch): boolean {
    const straight =
      isStraight(this.firstMomentum, next.lastMomentum, this.momentumSum, next.momentumSum) &&
      isStraight(this.firstMomentum, next.firstMomentum, this.momentumSum, next.firstMomentum) &&
      isStraight(this.lastMomentum, next.lastMomentum, this.lastMomentum, next.momentumSum);
    for (let i = 0; i < this.point.length; i++) this.momentumSum[i] += next.momentumSum[i];
    copy(next.lastMomentum, this.lastMomentum);
    this.weight += next.weight;
    return straight;
  }

  reverse(): void {
    const first = this.firstMomentum;
    this.firstMomentum = this.lastMomentum;
    this.lastMomentum = first;
  }
}

/** Whether both end momenta point along the total momentum, which comes in two parts. */
function isStraight(first: Float64Array, last: Float64Array, part: Float64Array, rest: Float64Array): boolean {
  let alongFirst = 0;
  let alongLast = 0;
  for (let i = 0; i < first.length; i++) {
    alongFirst += first[i] * (part[i] + rest[i]);
    alongLast += last[i] * (part[i] + rest[i]);
  }
  return alongFirst > 0 && alongLast > 0;
}

/** For a few values a loop is several times faster than `set`. */
function copy(from: Float64Array, to: Float64Array): void {
  for (let i = 0; i < from.length; i++) to[i] = from[i];
}
