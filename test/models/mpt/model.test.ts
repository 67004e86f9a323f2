import { expect, test } from "vitest";
import { times } from "../../../src/common/lists.ts";
import { RECOGNITION } from "../../../src/experiment/trees/trees.ts";
import { mpt } from "../../../src/models/mpt/model.ts";
import { correlation, mean, sd, sum, variance } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";
import { normalQuantile } from "../../../src/stats/special.ts";

const modelOf = (settings) => mpt.create({ restrictions: [], ...settings });
const THREE_WAYS = "t x a*b\nt y a*(1-b)\nt y (1-a)*b*b\nt z (1-a)*b*(1-b)\nt z (1-a)*(1-b)";

test.each([
  ["1HT", 0.25],
  ["2HT", 0.1],
])("%s has its hit and false-alarm rates", (name, falseAlarms) => {
  const { counts } = modelOf({ name }).simulate({ d: 0.6, g: 0.25 }, [{ old: 1e6, new: 5e5 }], randomStream(1));
  expect(counts.hit / 1e6).toBeCloseTo(0.7, 2);
  expect(counts.false_alarm / 5e5).toBeCloseTo(falseAlarms, 2);
  expect([counts.hit + counts.miss, counts.false_alarm + counts.correct_rejection]).toEqual([1e6, 5e5]);
});

test("the likelihood is the probability with which the simulator gives those counts", () => {
  const model = modelOf({ equations: THREE_WAYS });
  const random = randomStream(2);
  const simulated = times(40_000, () => model.simulate({ a: 0.6, b: 0.3 }, [{ t: 5 }], random).counts);
  const likelihood = model.likelihood({ kind: "counts", counts: { x: 1, y: 3, z: 1 } });
  const point = Float64Array.of(0.6, 0.3);
  const logLikelihood = likelihood.logDensity(point, new Float64Array(2));
  expect(logLikelihood).toBeCloseTo(Math.log(20 * 0.18 * 0.456 ** 3 * 0.364), 10);
  expect(sum(likelihood.pointwise(point))).toBeCloseTo(logLikelihood - Math.log(20), 10);
  expect(mean(simulated.map(({ x, y }) => Number(x === 1 && y === 3)))).toBeCloseTo(Math.exp(logLikelihood), 2);
});

test("the gradient matches finite differences, with an empty category too", () => {
  const likelihood = modelOf({ equations: THREE_WAYS }).likelihood({ kind: "counts", counts: { x: 0, y: 12, z: 7 } });
  const at = (a, b) => likelihood.logDensity(Float64Array.of(a, b), new Float64Array(2));
  const gradient = new Float64Array(2).fill(9);
  likelihood.logDensity(Float64Array.of(0.6, 0.3), gradient);
  expect(gradient[0]).toBeCloseTo((at(0.600001, 0.3) - at(0.599999, 0.3)) / 2e-6, 5);
  expect(gradient[1]).toBeCloseTo((at(0.6, 0.300001) - at(0.6, 0.299999)) / 2e-6, 5);
});

test("a group's probits have the means and the scaled inverse-Wishart covariance", () => {
  const model = modelOf({ equations: "old hit d\nold miss (1-d)\nnew fa g\nnew cr (1-g)", hierarchical: true });
  const design = times(40, () => ({ old: 1e5, new: 1e5 }));
  const random = randomStream(3);
  const groups = times(3000, () => {
    const { people } = model.simulate({ mu_d: 0.3, mu_g: -0.2, lambda_d: 1, lambda_g: 0.5 }, design, random);
    return [RECOGNITION.old[0], RECOGNITION.new[0]].map((category) =>
      people.map(({ counts }) => normalQuantile(counts[category] / 1e5)),
    );
  });
  expect(mean(groups.map(([d]) => mean(d)))).toBeCloseTo(0.3, 2);
  expect(mean(groups.map(([, g]) => mean(g)))).toBeCloseTo(-0.2, 2);
  // With 10 degrees of freedom Q has mean I / 7, and its correlation has variance 1 / 10, to which sampling adds about 0.02.
  expect(7 * mean(groups.map(([d]) => variance(d)))).toBeCloseTo(1, 1);
  expect(28 * mean(groups.map(([, g]) => variance(g)))).toBeCloseTo(1, 1);
  expect(sd(groups.map(([d, g]) => correlation(d, g)))).toBeCloseTo(Math.sqrt(0.12), 1);
});
