import { mean, sum } from "../../stats/describe.ts";
import { type Agreements, type Mixing, withErrors } from "./mixing.ts";

/** A new rule on each trial: the likelihood is a product of averages. */
export const perTrial: Mixing = {
  drawVote: (answers) => (stimulus) => mean(answers[stimulus]),

  likelihood(agreements, rules) {
    const counts = countByAgreement(agreements, rules);
    const agreeing = agreements.map((agrees) => (agrees ? sum(agrees) : rules + 1));
    const pointwise = (point: Float64Array): Float64Array => {
      const logs = [...counts.map((_, many) => Math.log(withErrors(many / rules, point[0]))), 0];
      const terms = new Float64Array(agreeing.length);
      for (let trial = 0; trial < terms.length; trial++) terms[trial] = logs[agreeing[trial]];
      return terms;
    };
    return {
      logDensity(point, gradient) {
        let total = 0;
        gradient[0] = 0;
        for (let many = 0; many <= rules; many++) {
          if (counts[many] === 0) continue;
          const probability = withErrors(many / rules, point[0]);
          total += counts[many] * Math.log(probability);
          gradient[0] += (counts[many] * (1 - (2 * many) / rules)) / probability;
        }
        return total;
      },
      pointwise,
      stepwise: pointwise,
    };
  },

  sufficient: (agreements, rules) => countByAgreement(agreements, rules),
};

/** On how many trials 0, 1, 2, ... of the rules give the response. */
function countByAgreement(agreements: Agreements, rules: number): number[] {
  const counts = new Array<number>(rules + 1).fill(0);
  for (const agrees of agreements) if (agrees) counts[sum(agrees)]++;
  return counts;
}
