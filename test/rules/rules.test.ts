import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TextError } from "../../src/common/errors.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { printRule } from "../../src/rules/print.ts";
import { holds, type Rule } from "../../src/rules/rule.ts";

const FEATURES = ["height", "position", "line width", "or", "højde", "a`b"];

function faultIn(text: string) {
  try {
    parseRule(text, FEATURES);
  } catch (error) {
    if (error instanceof TextError) return error;
    throw error;
  }
}

test.each([
  ["height > 2.5", [3, 0], true],
  ["height > 3", [3, 0], false],
  ["height >= 3 AND position <= 0", [3, 0], true],
  ["height == 3 and not position = 1", [3, 0], true],
  ["height and position", [1, 0], false],
  ["height or position and position", [1, 0], true],
  ["(height or position) and position", [1, 0], false],
  ["Not height and position", [1, 0], false],
  ["not (height and position)", [1, 0], true],
  ["height>−1e-1", [0, 0], true],
  ["`line width` < .5", [1, 1, 0], true],
])("%s at %j is %s", (text, values, expected) => {
  expect(holds(parseRule(text, FEATURES), values)).toBe(expected);
});

describe("faults", () => {
  test.each([
    ["", 0, "the rule ends here"],
    ["height > 2 and hieght < 3", 15, 'Did you mean "height"?'],
    ["height >", 8, "expected a number"],
    ["height > 1e999", 9, "expected a number"],
    ["height > 2,5", 10, "decimals with a point"],
    ["(height > 2", 11, "closing bracket"],
    ["height > 2)", 10, 'found ")"'],
    ["height > 2 && position", 11, 'Write "and"'],
    ["1 < height", 0, "a condition such as"],
    ["process.exit(1)", 0, "not a feature"],
    ["constructor", 0, "not a feature"],
  ])("%j", (text, offset, message) => {
    expect(faultIn(text)).toMatchObject({ offset, message: expect.stringContaining(message) });
  });

  test("nesting and length are limited", () => {
    expect(faultIn(`${"(".repeat(50)}height${")".repeat(50)}`)).toBeUndefined();
    expect(faultIn("(".repeat(9000))?.message).toContain("at most 50 deep");
    expect(faultIn("not ".repeat(2000))?.message).toContain("at most 50 deep");
    expect(faultIn("height or ".repeat(2000))?.message).toContain("10,000 characters");
  });
});

test("any text gives a rule or a located error", () => {
  const piece = fc.constantFrom("height", "and", "OR", "not", "(", ")", ">", "<=", "2", "-.5", "`", " ", " ");
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: piece }));
  fc.assert(
    fc.property(text, (written) => {
      const offset = faultIn(written)?.offset ?? 0;
      return offset >= 0 && offset <= written.length;
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("printing then parsing gives the same rule", () => {
  const { rule } = fc.letrec<{ rule: Rule }>((tie) => ({
    rule: fc.oneof(
      { maxDepth: 4 },
      fc.record({
        kind: fc.constant("condition"),
        feature: fc.nat(FEATURES.length - 1),
        comparison: fc.constantFrom(">", "<", ">=", "<=", "="),
        threshold: fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
      }),
      fc.record({ kind: fc.constant("not"), rule: tie("rule") }),
      fc.record({ kind: fc.constantFrom("and", "or"), rules: fc.array(tie("rule"), { minLength: 2, maxLength: 3 }) }),
    ),
  }));
  fc.assert(
    fc.property(rule, (original) => {
      expect(parseRule(printRule(original, FEATURES), FEATURES)).toEqual(original);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("thresholds can be rounded for reading", () => {
  const rule = parseRule("not (height > 1.23456 or position < 3)", FEATURES);
  expect(printRule(rule, FEATURES, 3)).toBe("not (height > 1.23 or position < 3)");
});
