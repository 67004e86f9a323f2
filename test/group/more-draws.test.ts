import { expect, test } from "vitest";
import { drawMore } from "../../src/group/more-draws.ts";
import { mixtureSetup, NUTS, subject42 } from "../support/likelihood.ts";

test("someone whose fit the audit replaced gets more draws from the exact method", async () => {
  const input = {
    ...mixtureSetup(),
    inference: { method: "nuts", draws: 20, nuts: NUTS },
    exact: { method: "quadrature", draws: 20 },
    participants: ["a", "b", "c"].map((id) => ({ id, data: subject42() })),
    fits: [{ method: "nuts" }, { method: "quadrature" }, { method: "nuts" }],
  };
  const context = { map: (routine, inputs) => Promise.all(inputs.map((one) => routine.run(one, {}))) };

  const more = await drawMore(input, [1, 2], 1, context);
  expect([...more].map(([person, { method, draws }]) => [person, method, draws[0].length])).toEqual([
    [1, "quadrature", 60],
    [2, "nuts", 60],
  ]);
});
