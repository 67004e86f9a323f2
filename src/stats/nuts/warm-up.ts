import { times } from "../../common/lists.ts";
import { variance } from "../describe.ts";
import type { Chain, Cloud } from "./chain.ts";

/** Tunes the chain's step size throughout, and its scales at the ends of ever longer windows, as Stan does. */
export function warmUp(chain: Chain, iterations: number, targetAcceptance: number, leaps?: Cloud): void {
  let tuner = new StepTuner(chain, targetAcceptance);
  const visited = times(chain.scales.length, () => new Float64Array(iterations));
  const edges = windowEdges(iterations);
  for (let done = 0, window = 1; done < iterations; ) {
    if (leaps) chain.leap(leaps);
    chain.advance();
    tuner.learn();
    for (let i = 0; i < visited.length; i++) visited[i][done] = chain.current.point[i];
    if (++done !== edges[window]) continue;
    for (let i = 0; i < visited.length; i++) {
      chain.scales[i] = scaleOf(visited[i].subarray(edges[window - 1], done), chain.scales[i]);
    }
    window++;
    tuner = new StepTuner(chain, targetAcceptance);
  }
  tuner.settle();
}

/** The first and last iterations tune the step size alone. */
function windowEdges(iterations: number): number[] {
  const end = iterations - Math.min(50, Math.ceil(iterations / 3));
  const edges = [Math.min(75, Math.floor(iterations / 4))];
  for (let length = 25; edges[edges.length - 1] + 3 * length <= end; length *= 2) {
    edges.push(edges[edges.length - 1] + length);
  }
  return [...edges, end];
}

/** The SD, with a trace of the earlier scale so that a chain that has not moved does not get 0. */
function scaleOf(values: Float64Array, earlier: number): number {
  return Math.sqrt((values.length * variance(values) + 0.005 * earlier ** 2) / (values.length + 5));
}

/** Dual averaging of the log step size, with the constants of Hoffman and Gelman (2014). */
class StepTuner {
  private count = 0;
  private shortfall = 0;
  private average: number;
  private readonly anchor: number;
  private readonly chain: Chain;
  private readonly target: number;

  constructor(chain: Chain, target: number) {
    this.chain = chain;
    this.target = target;
    findStepSize(chain);
    this.average = Math.log(chain.stepSize);
    this.anchor = Math.log(10 * chain.stepSize);
  }

  learn(): void {
    const { chain } = this;
    const root = Math.sqrt(++this.count);
    this.shortfall += (this.target - chain.acceptanceSum / chain.steps - this.shortfall) / (this.count + 10);
    const logStep = this.anchor - 20 * root * this.shortfall;
    this.average += (logStep - this.average) / (root * Math.sqrt(root));
    chain.stepSize = Math.exp(logStep);
  }

  settle(): void {
    this.chain.stepSize = Math.exp(this.average);
  }
}

/** Doubles or halves the step size until the acceptance of a single step crosses 0.8. */
function findStepSize(chain: Chain): void {
  const isEasy = (): boolean => {
    chain.advance(1);
    return chain.acceptanceSum > 0.8;
  };
  const growing = isEasy();
  for (let tries = 0; tries < 50 && isEasy() === growing; tries++) chain.stepSize *= growing ? 2 : 0.5;
}
