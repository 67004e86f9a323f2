import { expect, test } from "vitest";
import { randomStream } from "../../src/stats/random.ts";
import { normalCdf } from "../../src/stats/special.ts";

test("normal draws follow the normal distribution, in the middle and in both tails", () => {
  const random = randomStream(1, "normal");
  const draws = Float64Array.from({ length: 2_000_000 }, () => random.normal());
  for (const z of [-4, -3.5, -3, -2, -1, -0.2, 0, 0.1, 0.5, 1.5, 2.5, 3.5, 4]) {
    const expected = normalCdf(z);
    const share = draws.reduce((count, draw) => count + Number(draw < z), 0) / draws.length;
    expect(Math.abs(share - expected)).toBeLessThan(4 * Math.sqrt((expected * (1 - expected)) / draws.length));
  }
});
