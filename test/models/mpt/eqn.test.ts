import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TextError } from "../../../src/common/errors.ts";
import { parseEqn, printEqn } from "../../../src/models/mpt/eqn.ts";
import { checkTrees, Forest, withStandardNames } from "../../../src/models/mpt/forest.ts";
import { Restrictions } from "../../../src/models/mpt/restrictions.ts";
import { sum } from "../../../src/stats/describe.ts";

const seeded = { seed: 6, numRuns: 150 };
const CLEAN = "t yes a\nt yes (1-a)*b\nt no (1-a)*(1-b)\n";
const tidy = (text) => printEqn(parseEqn(text));
const probabilities = (branches, values) => {
  const forest = new Forest(branches);
  const point = forest.parameters.map((name) => values[name]);
  const found = forest.probabilities(point, new Float64Array(forest.categories.length));
  return Object.fromEntries(forest.categories.map((category, i) => [category, found[i]]));
};

/** The lines of a random binary tree, whose leaves may share categories and whose nodes may share parameters. */
const anyTree = fc
  .letrec((tie) => ({
    node: fc.oneof({ maxDepth: 4 }, fc.constantFrom("x", "y", "z"), tie("split")),
    split: fc.tuple(fc.constantFrom("a", "b", "c", "0.25"), tie("node"), tie("node")),
  }))
  .split.map(function linesOf(node, path = []) {
    if (typeof node === "string") return [`tree ${node} ${path.join("*")}`];
    return [...linesOf(node[1], [...path, node[0]]), ...linesOf(node[2], [...path, `(1-${node[0]})`])];
  });
const inside = fc.double({ min: 0.05, max: 0.95, noNaN: true });
const anyValues = fc.record({ a: inside, b: inside, c: inside });

describe("an .eqn file", () => {
  test.each([
    ["a count", `3\n${CLEAN}`],
    ["a title of three words", `My first model\n${CLEAN}`],
    ["comments and blank lines", "# Title\n\nt yes a # detected\n\n# guesses\nt yes (1-a)*b\nt no (1-a)*(1-b)"],
    ["tabs and inner spaces", "  t\tyes\t(a)\r\nt  yes ( 1 - a ) *  b\r\nt no (1−a)*(1-b)\t\r\n"],
    ["a sum", "t yes a + (1-a)*b\nt no (1-a)*(1-b)"],
  ])("reads the same with %s", (_, text) => expect(tidy(text)).toBe(`3\n${CLEAN}`));

  test("takes powers, fractions and a bare complement", () => {
    const branches = parseEqn("1 1 u^2*1/4\n1 2 1-u");
    expect(probabilities(branches, { u: 0.4 })).toEqual({ 1: expect.closeTo(0.04, 12), 2: 0.6 });
  });

  test.each([
    ["t no (1-a)(1-b)", "expected * or the end", "(1-b)"],
    ["t no 0,5*a", "decimals with a point", ",5*a"],
    ["t no a*", "expected a parameter", ""],
    ["t no a*(1-a-b)", "expected a parameter", "(1-a-b)"],
    ["t no 2*a", "2 is not a probability", "2*a"],
    ["t no", "a tree, a category and a product", "t no"],
    ["t no a^999999999", "1 to 100 factors", "a^999999999"],
  ])("points at the fault in %s", (line, message, rest) => {
    const text = `t yes a\n${line}`;
    const fault = { message: expect.stringContaining(message), offset: text.length - rest.length };
    expect(() => parseEqn(text)).toThrow(expect.objectContaining(fault));
  });

  test("any text gives branches or a TextError", () => {
    const text = fc.string({ unit: fc.constantFrom(..."ab1 0.()*-+^/#\n\t"), maxLength: 40 });
    const read = (lines) => {
      try {
        return parseEqn(`t x a\nt y ${lines}`).length > 1;
      } catch (error) {
        return error instanceof TextError;
      }
    };
    fc.assert(fc.property(text, read), seeded);
  });
});

describe("any binary tree", () => {
  test("sums to 1, and survives printing", () => {
    const holds = (lines, values) => {
      const branches = parseEqn(lines.join("\n"));
      checkTrees(branches);
      expect(sum(Object.values(probabilities(branches, values)))).toBeCloseTo(1, 12);
      expect(probabilities(parseEqn(printEqn(branches)), values)).toEqual(probabilities(branches, values));
    };
    fc.assert(fc.property(anyTree, anyValues, holds), seeded);
  });

  test("is refused by name when it loses a branch", () => {
    const holds = (lines, lost) => {
      const text = ["title", ...lines.toSpliced(lost % lines.length, 1)].join("\n");
      expect(() => checkTrees(parseEqn(text))).toThrow('the branches of tree "tree" do not sum to 1');
    };
    fc.assert(fc.property(anyTree, fc.nat(), holds), seeded);
  });

  test("under restrictions is the same tree at restricted values", () => {
    const holds = (lines, values) => {
      const branches = parseEqn([...lines, "u p a*b*c"].join("\n"));
      const restricted = new Restrictions(branches).add("a = b").add("c=0.3").restricted();
      const expected = Object.entries(probabilities(branches, { a: values.b, b: values.b, c: 0.3 }));
      expect(new Forest(restricted).parameters).toEqual(["b"]);
      for (const [category, chance] of expected)
        expect(probabilities(restricted, values)[category]).toBeCloseTo(chance, 12);
    };
    fc.assert(fc.property(anyTree, anyValues, holds), seeded);
  });
});

test("a slip that cancels at one half is still caught", () => {
  expect(() => checkTrees(parseEqn("t yes a\nt no a"))).toThrow(/do not sum to 1: they give .* when a = /);
});

test("a category belongs to one tree, in one spelling", () => {
  expect(() => checkTrees(parseEqn(`${CLEAN}u yes c\nu other (1-c)`))).toThrow('"yes" is in the trees "t" and "u"');
  expect(() => checkTrees(parseEqn(CLEAN.replace("yes", "Yes")))).toThrow('"Yes" and "yes"');
});

test("restrictions chain, and their faults are named", () => {
  const fresh = () => new Restrictions(parseEqn(CLEAN));
  expect(probabilities(fresh().add("a = b").add("a = 1/2").restricted(), {})).toEqual({ yes: 0.75, no: 0.25 });
  expect(() => fresh().add("a = 0").add("b = 1").add("a = b")).toThrow("equal to 0 and 1 at once");
  expect(() => fresh().add("aa = b")).toThrow('no parameter "aa". Did you mean "a"?');
  expect(() => fresh().add("a < b")).toThrow("only equalities");
  expect(() => fresh().add("a =")).toThrow("expected a restriction");
});

test("a recognition model gets the standard names, whatever its own", () => {
  const branches = parseEqn("Lure CR (1-g)\nLure FA g\nTarget Misses (1-h)\nTarget Hit h");
  expect(new Forest(withStandardNames(branches)).trees).toEqual({
    old: ["hit", "miss"],
    new: ["false_alarm", "correct_rejection"],
  });
});
