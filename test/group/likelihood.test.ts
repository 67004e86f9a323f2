import { expect, test } from "vitest";
import { times } from "../../src/common/lists.ts";
import { cellsOf } from "../../src/group/cells.ts";
import { boundsOf, withDefaults } from "../../src/group/hyperpriors.ts";
import { ReweightedLikelihood } from "../../src/group/likelihood.ts";
import { PopulationPosterior } from "../../src/group/population.ts";
import { shrink } from "../../src/group/shrinkage.ts";
import { JointPrior } from "../../src/models/prior.ts";
import { mean, sd } from "../../src/stats/describe.ts";
import { normal, truncated } from "../../src/stats/distributions.ts";
import { randomStream } from "../../src/stats/random.ts";
import { normalQuantile } from "../../src/stats/special.ts";
import { truncatedMoments } from "../../src/stats/truncated-normal.ts";

const freeOf = (...parameters) => new JointPrior(parameters, {}).free;
const EPS = { name: "eps", scale: "logit", prior: "logit_normal(0, 1.5)", folded: true };
const CAPACITY = { name: "n", scale: "log", prior: "log_uniform(1, 100)" };
const MU = { name: "mu", scale: "logit", prior: "logit_normal(-3, 1.5)" };
const PLAIN = { name: "x", scale: "identity", prior: "normal(0, 2)" };

const levels = (count) => Float64Array.from({ length: count }, (_, i) => (i + 0.5) / count);
const scores = (count) => levels(count).map(normalQuantile);
const likelihoodOf = (people, free) => new ReweightedLikelihood(cellsOf(people, free), free.map(boundsOf));
const valueAt = (likelihood, ...point) =>
  likelihood.logDensity(Float64Array.from(point), new Float64Array(point.length));

/** The exact posterior under PLAIN's prior after seeing y ~ normal(x, 1): precision 1 + 1/4. */
const posteriorGiven = (y, count = 20_000) => [scores(count).map((z) => y / 1.25 + z / Math.sqrt(1.25))];

test("normal observations give the normal marginal likelihood", () => {
  const ys = [-1, 0.5, 2];
  const likelihood = likelihoodOf(
    ys.map((y) => posteriorGiven(y)),
    freeOf(PLAIN),
  );
  const exact = (location, scale) =>
    ys.reduce((total, y) => total + normal(location, Math.hypot(scale, 1)).logDensity(y), 0);
  for (const point of [
    [1, 0.3],
    [-0.5, 1.5],
    [2, 1],
  ]) {
    expect(valueAt(likelihood, ...point) - valueAt(likelihood, 0, 1)).toBeCloseTo(exact(...point) - exact(0, 1), 2);
  }
});

test("a population of no width has the likelihood of one shared value, even on a level of the rounding", () => {
  const ys = [-1, 0.5, 2];
  const [people, free] = [ys.map((y) => posteriorGiven(y)), freeOf(PLAIN)];
  const likelihood = likelihoodOf(people, free);
  const level = cellsOf(people, free).levels[0].find((value) => Math.abs(value - 0.5) < 0.1);
  const exact = ys.reduce(
    (total, y) => total + normal(level, 1).logDensity(y) - normal(0, Math.SQRT2).logDensity(y),
    0,
  );
  expect(valueAt(likelihood, level, 1e-6) - valueAt(likelihood, 0, 1)).toBeCloseTo(exact, 1);
});

test.each([
  [EPS, [-2, -0.05]],
  [CAPACITY, [0.1, 2, 4.5]],
])("data that say nothing favour no population, even at the bounds of $name", (parameter, locations) => {
  const free = freeOf(parameter);
  const likelihood = likelihoodOf([[scores(20_000).map(free[0].fromNormal)]], free);
  const values = locations.flatMap((location) => [0.3, 1].map((scale) => valueAt(likelihood, location, scale)));
  expect(Math.max(...values) - Math.min(...values)).toBeLessThan(0.005);
});

test.each([1, 2, 3, 4])("the gradient is right with %i parameters", (count) => {
  const free = freeOf(...[EPS, CAPACITY, MU, PLAIN].slice(0, count));
  const random = randomStream(1, "gradient");
  const people = times(3, () => free.map(({ fromNormal }) => levels(300).map(() => fromNormal(random.normal()))));
  const likelihood = likelihoodOf(people, free);
  const point = [-0.4, 0.8, 4, 1.1, -2, 0.9, 0.3, 1.2].slice(0, 2 * count);
  const gradient = new Float64Array(point.length);
  likelihood.logDensity(Float64Array.from(point), gradient);
  point.forEach((value, at) => {
    const [below, above] = [-1e-5, 1e-5].map((step) => valueAt(likelihood, ...point.with(at, value + step)));
    expect(gradient[at]).toBeCloseTo((above - below) / 2e-5, 5);
  });
});

test("a cut normal's moments match its quantiles'", () => {
  const values = levels(20_000).map(truncated(normal(-0.3, 1.2), -2, 0).quantile);
  const moments = truncatedMoments(-0.3, 1.2, [-2, 0]);
  expect(moments.mean).toBeCloseTo(mean(values), 4);
  expect(moments.sd).toBeCloseTo(sd(values), 4);
});

function shrunken(draws) {
  const free = freeOf(PLAIN);
  const posterior = new PopulationPosterior([draws], free, withDefaults({}, free));
  return shrink(posterior, [draws], [Float64Array.of(-1), Float64Array.of(1)], randomStream(1))[0];
}

test("shrinkage gives the conjugate posterior under the population", () => {
  const [summary] = shrunken(posteriorGiven(2)).summaries;
  expect(Math.abs(summary.mean - 0.5)).toBeLessThan(0.01);
  expect(Math.abs(summary.sd - Math.SQRT1_2)).toBeLessThan(0.01);
});

test("copies of a draw add nothing to the effective number", () => {
  const [draws] = posteriorGiven(0, 200);
  const once = shrunken([draws]).effectiveDraws;
  expect(once).toBeGreaterThan(100);
  expect(once).toBeLessThan(200);
  expect(shrunken([Float64Array.from(times(10, () => [...draws]).flat())]).effectiveDraws / once).toBeCloseTo(1, 2);
});
