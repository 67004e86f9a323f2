import { times } from "../../common/lists.ts";
import type { Agreements, Mixing } from "./mixing.ts";

/** One rule for all trials: the likelihood is an average of products. */
export const perSubject: Mixing = {
  drawVote(answers, random) {
    const rule = random.below(answers[0].length);
    return (stimulus) => answers[stimulus][rule];
  },

  likelihood(agreements, rules) {
    const whole = Tally.of(agreements, rules);
    return {
      logDensity(point, gradient) {
        const eps = point[0];
        const total = whole.logLikelihood(eps);
        const errors = whole.expectedErrors();
        gradient[0] = errors / eps - (whole.trials - errors) / (1 - eps);
        return total;
      },
      pointwise(point) {
        const total = whole.logLikelihood(point[0]);
        return byTrial(agreements, (agrees) => {
          whole.add(agrees, -1);
          const rest = whole.logLikelihood(point[0]);
          whole.add(agrees, 1);
          return total - rest;
        });
      },
      stepwise(point) {
        const earlier = new Tally(rules);
        let total = 0;
        return byTrial(agreements, (agrees) => {
          const before = total;
          earlier.add(agrees, 1);
          total = earlier.logLikelihood(point[0]);
          return total - before;
        });
      },
    };
  },

  sufficient: (agreements, rules) => Tally.of(agreements, rules).errors,
};

/** Each rule's errors over some trials. */
export class Tally {
  trials = 0;
  readonly errors: number[];
  /** The posterior over rules, at the eps that `logLikelihood` was last given. */
  readonly posterior: Float64Array;

  static of(agreements: Agreements, rules: number): Tally {
    const tally = new Tally(rules);
    for (const agrees of agreements) if (agrees) tally.add(agrees, 1);
    return tally;
  }

  constructor(rules: number) {
    this.errors = times(rules, () => 0);
    this.posterior = new Float64Array(rules);
  }

  add(agrees: number[], copies: 1 | -1): void {
    this.trials += copies;
    for (let rule = 0; rule < agrees.length; rule++) this.errors[rule] += copies * (1 - agrees[rule]);
  }

  logLikelihood(eps: number): number {
    const { errors, trials, posterior } = this;
    const logWrong = Math.log(eps);
    const logRight = Math.log1p(-eps);
    let largest = -Infinity;
    for (let rule = 0; rule < errors.length; rule++) {
      // With eps fixed at 0 or 1, a count of 0 meets a logarithm of −∞.
      posterior[rule] = (errors[rule] * logWrong || 0) + ((trials - errors[rule]) * logRight || 0);
      largest = Math.max(largest, posterior[rule]);
    }
    if (largest === -Infinity) return largest;
    let total = 0;
    for (let rule = 0; rule < errors.length; rule++) {
      posterior[rule] = Math.exp(posterior[rule] - largest);
      total += posterior[rule];
    }
    for (let rule = 0; rule < errors.length; rule++) posterior[rule] /= total;
    return largest + Math.log(total / errors.length);
  }

  expectedErrors(): number {
    let total = 0;
    for (let rule = 0; rule < this.errors.length; rule++) total += this.posterior[rule] * this.errors[rule];
    return total;
  }
}

function byTrial(agreements: Agreements, term: (agrees: number[]) => number): Float64Array {
  return new Float64Array(agreements.map((agrees) => (agrees ? term(agrees) : 0)));
}
