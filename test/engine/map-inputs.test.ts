import { expect, onTestFinished, test, vi } from "vitest";
import { mapInputs } from "../../src/engine/map-inputs.ts";

test("an interrupted map works out only the inputs that were left", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  let saved = {};
  const checkpoint = { load: () => structuredClone(saved), save: (state) => (saved = structuredClone(state)) };
  const worked = [];
  const mapping = (stopAt) => ({
    ahead: 1,
    checkpoint,
    onProgress() {},
    async work(input) {
      if (input === stopAt) throw new Error("killed");
      worked.push(input);
      vi.advanceTimersByTime(3000);
      return 10 * input;
    },
  });
  await expect(mapInputs([1, 2, 3, 4, 5], mapping(4))).rejects.toThrow("killed");
  expect(await mapInputs([1, 2, 3, 4, 5], mapping())).toEqual([10, 20, 30, 40, 50]);
  expect(worked).toEqual([1, 2, 3, 3, 4, 5]);
});
