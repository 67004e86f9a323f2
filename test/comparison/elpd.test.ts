import { expect, test } from "vitest";
import { elpdFindings } from "../../src/comparison/elpd-table.ts";

const person = (id, response) => ({ id, data: { kind: "trials", response } });
const predicted = (...pointwise) => ({ pointwise, unreliable: 0 });

test("differences are paired, missed trials count for nothing, and the sum's SE is between people", () => {
  const participants = [person("a", [1, -1, 0]), person("b", [1, 1])];
  const predictions = [
    [predicted(-1, 0, -3), predicted(-2, -2)],
    [predicted(-2, 0, -4), predicted(-1, -2)],
  ];
  const { rows } = elpdFindings(["one", "two"], participants, predictions, "lfo").tables.find(
    ({ name }) => name === "elpd",
  );
  expect(rows).toEqual([
    ["a", "one", -4, 2, 0, 0, "lfo"],
    ["a", "two", -6, 2, -2, 0, "lfo"],
    ["b", "one", -4, 0, 0, 0, "lfo"],
    ["b", "two", -3, 1, 1, 1, "lfo"],
    ["(all)", "one", -8, 0, 0, 0, "lfo"],
    ["(all)", "two", -9, 3, -1, 3, "lfo"],
  ]);
});
