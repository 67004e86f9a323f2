import { expect, test } from "vitest";
import { runLoss } from "../../../src/checks/general/loss.ts";

test.each([
  ["pass", /levelled off at 1.00/, [2, 1.3, 1.05, 1.01, 1], "online"],
  ["warn", /not levelled off/, [2, 1.8, 1.6, 1.4, 1.2], "online"],
  ["warn", /memorise/, [2, 1.3, 1, 1.2, 1.5], "offline"],
  ["fail", /made the network worse/, [2, 1.5, 3, 4, 5], "online"],
])("%s: %s", (verdict, message, losses, mode) => {
  const history = { step: [1, 2, 3, 4, 5], loss: losses, val_loss: losses };
  const result = runLoss({ history, mode, keptStep: mode === "online" ? 5 : 3 });
  expect(result.verdict).toEqual({ verdict, message: expect.stringMatching(message) });
  expect(JSON.parse(result.files["history.json"])).toEqual(history);
});
