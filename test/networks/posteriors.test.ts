import { describe, expect, test } from "vitest";
import { useBackend } from "../../dist/networks/backends/use.js";
import { applySpline, invertSpline, splineSize } from "../../dist/networks/heads/spline.js";
import { tf } from "../../dist/networks/tf.js";
import { answer, classify } from "../../dist/networks/trained.js";
import { evenlySpaced, mean, quantiles, sd } from "../../dist/stats/describe.js";
import { randomStream } from "../../dist/stats/random.js";
import { normalCdf, normalQuantile } from "../../dist/stats/special.js";
import { NOISE, toyEncodings } from "./support/toy.mjs";
import { runHere, SMALL, toyTask } from "./support/train.ts";

const reading = (value) => ({ readings: [value, value, value] });
/** Given a mean reading y, each mode is normal, by the usual conjugate formulas. */
const modeAt = (y) => ({ centre: y / (1 + NOISE ** 2), spread: NOISE / Math.sqrt(1 + NOISE ** 2) });

const LEVELS = evenlySpaced(0.025, 0.975, 20);

const POSTERIORS = [
  [{ type: "mixture", components: 4 }, 30_000],
  [{ type: "spline_flow", layers: 2, bins: 8, width: 16 }, 25_000],
  [{ type: "flow_matching", width: 32, depth: 3, steps: 12 }, 160_000],
];

describe.each([1, 2])("with %i parameters", (parameters) => {
  test.each(POSTERIORS)("$type recovers a posterior with two modes", async (head, simulations) => {
    const trained = await runHere(
      toyTask({ head, simulations, batch_size: 256, learning_rate: 0.02, problem: { parameters } }),
    );
    const batch = [{ data: reading(1.2), random: randomStream(1) }];
    const [points] = await answer(trained, { encodings: toyEncodings, batch, draws: 4000 }, "wasm");
    const column = (index) => [...points].filter((_, i) => i % parameters === index);
    const { centre, spread } = modeAt(1.2);
    for (const sign of [-1, 1]) {
      const mode = column(0).filter((value) => sign * value > 0);
      expect(Math.abs(mode.length / 4000 - 0.5)).toBeLessThan(0.06);
      const found = quantiles(mode.map(Math.abs), LEVELS);
      const gaps = LEVELS.map((level, i) => Math.abs((found[i] - centre) / spread - normalQuantile(level)));
      expect(mean(gaps)).toBeLessThan(0.3);
    }
    // The data say nothing about a second parameter.
    if (parameters === 2) expect(Math.hypot(mean(column(1)), sd(column(1)) - 1)).toBeLessThan(0.12);
  });
});

test.each(Object.values(SMALL))("the classifier on $type learns the exact probabilities", async (summary) => {
  const settings = { simulations: 12_000, learning_rate: 0.01, problem: { classes: true } };
  const trained = await runHere(toyTask({ summary, head: { type: "classifier" }, ...settings }));
  const readings = evenlySpaced(0.5, 1.5, 11);
  const answers = await classify(trained, toyEncodings, readings.map(reading), "wasm");
  const exact = readings.map(modeAt).map(({ centre, spread }) => normalCdf((1 - centre) / spread));
  expect(mean(exact.map((probability, i) => Math.abs(Math.exp(answers[i][0]) - probability)))).toBeLessThan(0.04);
});

test("a spline's inverse undoes it, and its log slope is its slope, inside and outside its bounds", async () => {
  await useBackend("wasm");
  const random = randomStream(2);
  const x = Array.from({ length: 200 }, () => [4 * random.normal()]);
  const described = tf.tensor(x.map(() => Array.from({ length: splineSize(5) }, () => 0.5 * random.normal())));
  const { y, logSlope } = applySpline(tf.tensor(x), described);
  const slope = tf.grad((values) => applySpline(values, described).y)(tf.tensor(x));
  const gap = (a, b) => tf.max(tf.abs(tf.sub(a, b))).dataSync()[0];
  expect(gap(y, x)).toBeGreaterThan(1);
  expect(gap(invertSpline(y, described), x)).toBeLessThan(1e-3);
  expect(gap(logSlope, tf.log(slope))).toBeLessThan(1e-3);
});
