import { expect, test } from "vitest";
import { roughSettings } from "../../src/inference/smc/settings.ts";
import { betterOf } from "../../src/workflow/audit/audit.ts";

const network = { method: "npe", draws: [Float64Array.of(1, 2)] };
const draws = [Float64Array.of(5, 6, 7, 8)];

test.each([
  ["settled", 0.7, { error: 0.1 }, "smc", undefined],
  ["rough, but plainly better", 1.5, { error: 0.3, flag: "unsettled" }, "smc", /only a rough exact fit/],
  ["too rough to tell", 0.7, { error: 0.38, flag: "unsettled" }, "npe", /far from a rough exact fit/],
  ["hopeless", 12, { error: 5, flag: "unsettled" }, "npe", /far from a rough exact fit/],
  ["only the prior", 3, { flag: "no learner could give these responses" }, "npe", /far from a rough exact fit/],
  ["rough, and near the network", 0.3, { error: 0.3, flag: "unsettled" }, "npe", undefined],
  ["hopeless, and near the network", 0.3, { error: 5, flag: "unsettled" }, "npe", /unconfirmed/],
])("what is reported when the exact fit is %s", (_, distance, exact, method, flag) => {
  const fit = betterOf(network, { method: "smc", draws, ...exact }, { parameters: [{ distance }] });
  expect(fit.method).toBe(method);
  expect([...fit.draws[0]]).toEqual(method === "npe" ? [1, 2] : [5, 7]);
  expect(fit.flag).toEqual(flag && expect.stringMatching(flag));
});

test("a look takes more learners when max_learners is raised, and never more than it allows", () => {
  const learners = (max_learners) => roughSettings({ tolerance: 0.027, max_learners }, 0.1).max_learners;
  expect([1000, 100_000, 230_000, 2_300_000].map(learners)).toEqual([1000, 25_000, 25_000, 250_000]);
});
