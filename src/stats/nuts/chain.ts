import { times } from "../../common/lists.ts";
import type { Random } from "../random.ts";
import { End, Stretch } from "./trajectory.ts";

/** Returns the log density, and overwrites `gradient` with its derivatives. −∞ or NaN rules a point out. */
export type LogDensity = (point: Float64Array, gradient: Float64Array) => number;

/** A normal distribution with independent coordinates. */
export interface Cloud {
  centre: ArrayLike<number>;
  spread: ArrayLike<number>;
}

/** An energy error above this is a divergence. */
const DIVERGENT = 1000;

/** Multinomial NUTS with a diagonal metric (Betancourt 2017). All its memory is set aside at the start. */
export class Chain {
  readonly current: Stretch;
  /** The posterior's SD along each coordinate, as far as it is known. */
  readonly scales: Float64Array;
  stepSize = 1;
  /** These four describe the last transition. */
  steps = 0;
  acceptanceSum = 0;
  diverged = false;
  cutShort = false;

  private startEnergy = Number.NaN;
  private readonly ends: End[];
  /** One for each depth of the tree. */
  private readonly spares: Stretch[];
  private readonly density: LogDensity;
  private readonly random: Random;

  constructor(density: LogDensity, start: ArrayLike<number>, maxDepth: number, random: Random) {
    this.density = density;
    this.random = random;
    this.scales = new Float64Array(start.length).fill(1);
    this.ends = times(2, () => new End(start.length));
    this.spares = times(maxDepth, () => new Stretch(start.length));
    this.current = new Stretch(start.length);
    this.current.point.set(start);
    this.current.logDensity = density(this.current.point, this.current.gradient);
  }

  /** One transition, whose trajectory doubles at most `maxDepth` times. */
  advance(maxDepth = this.spares.length): void {
    const { current, random } = this;
    this.launch();
    let facing = 0;
    for (let depth = 0; depth < maxDepth; depth++) {
      const side = random.int32() & 1;
      if (side !== facing) current.reverse();
      facing = side;
      const added = this.spares[depth];
      if (!this.grow(added, depth, side)) return;
      // Favouring the new half moves further than a draw in proportion to weight would.
      if (random.uniform() * current.weight < added.weight) current.moveTo(added);
      if (!current.append(added)) return;
    }
    this.cutShort = true;
  }

  /** A Metropolis step to an independent draw from `cloud`, which can cross valleys that trajectories cannot. */
  leap({ centre, spread }: Cloud): void {
    const { current, random } = this;
    const target = this.ends[0];
    let logRatio = -current.logDensity;
    for (let i = 0; i < target.point.length; i++) {
      const z = random.normal();
      target.point[i] = centre[i] + spread[i] * z;
      logRatio += (z * z - ((current.point[i] - centre[i]) / spread[i]) ** 2) / 2;
    }
    target.logDensity = this.density(target.point, target.gradient);
    if (Math.log(random.uniform()) < logRatio + target.logDensity) current.moveTo(target);
  }

  private launch(): void {
    const { current, ends } = this;
    current.energy = -current.logDensity;
    for (let i = 0; i < current.point.length; i++) {
      const momentum = this.random.normal();
      ends[0].momentum[i] = ends[1].momentum[i] = momentum;
      current.energy += (momentum * momentum) / 2;
    }
    ends[0].moveTo(current);
    ends[1].moveTo(current);
    current.startAt(ends[0], 1);
    this.startEnergy = current.energy;
    this.steps = this.acceptanceSum = 0;
    this.diverged = this.cutShort = false;
  }

  /** Fills `stretch` with 2^depth steps from one end. Returns false if they diverge or turn back. */
  private grow(stretch: Stretch, depth: number, side: number): boolean {
    if (depth === 0) return this.step(stretch, side);
    const second = this.spares[depth - 1];
    if (!this.grow(stretch, depth - 1, side) || !this.grow(second, depth - 1, side)) return false;
    if (this.random.uniform() * (stretch.weight + second.weight) < second.weight) stretch.moveTo(second);
    return stretch.append(second);
  }

  private step(stretch: Stretch, side: number): boolean {
    const end = this.ends[side];
    const { point, gradient, momentum } = end;
    const { scales } = this;
    const size = side === 0 ? this.stepSize : -this.stepSize;
    for (let i = 0; i < point.length; i++) {
      momentum[i] += (size / 2) * scales[i] * gradient[i];
      point[i] += size * scales[i] * momentum[i];
    }
    end.logDensity = this.density(point, gradient);
    end.energy = -end.logDensity;
    for (let i = 0; i < point.length; i++) {
      momentum[i] += (size / 2) * scales[i] * gradient[i];
      end.energy += (momentum[i] * momentum[i]) / 2;
    }
    this.steps++;
    const error = end.energy - this.startEnergy;
    this.diverged = !(error < DIVERGENT);
    if (this.diverged) return false;
    // The floor keeps weights finite while a chain is still falling towards the posterior.
    stretch.startAt(end, Math.exp(-Math.max(error, -500)));
    this.acceptanceSum += Math.min(1, stretch.weight);
    return true;
  }
}
