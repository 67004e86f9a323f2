import { expect, test } from "vitest";
import { betterOf } from "../../src/workflow/audit/audit.ts";

const network = { method: "npe", draws: [Float64Array.of(1, 2)] };
const draws = [Float64Array.of(5, 6, 7, 8)];

test.each([
  ["settled", 0.7, { error: 0.1 }, "smc", undefined],
  ["rough, but plainly better", 1.5, { error: 0.3, flag: "unsettled" }, "smc", /only a rough exact fit/],
  ["too rough to tell", 0.8, { error: 0.3, flag: "unsettled" }, "npe", /far from a rough exact fit/],
  ["hopeless", 12, { error: 5, flag: "unsettled" }, "npe", /far from a rough exact fit/],
  ["only the prior", 3, { flag: "no learner could give these responses" }, "npe", /far from a rough exact fit/],
  ["rough, and near the network", 0.3, { error: 5, flag: "unsettled" }, "npe", undefined],
])("what is reported when the exact fit is %s", (_, distance, exact, method, flag) => {
  const fit = betterOf(network, { method: "smc", draws, ...exact }, { parameters: [{ distance }] });
  expect(fit.method).toBe(method);
  expect([...fit.draws[0]]).toEqual(method === "npe" ? [1, 2] : [5, 7]);
  expect(fit.flag).toEqual(flag && expect.stringMatching(flag));
});
