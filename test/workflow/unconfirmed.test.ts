import { expect, test } from "vitest";
import { unconfirmed } from "../../src/workflow/audit/audit.ts";

test("a network far from an unsettled exact fit is flagged, however rough that fit is", () => {
  const flagAt = (distance) => unconfirmed({ method: "npe", draws: [] }, { error: 5, parameters: [{ distance }] }).flag;
  expect(flagAt(3)).toContain("far from a rough exact fit");
  expect(flagAt(0.3)).toBeUndefined();
});
