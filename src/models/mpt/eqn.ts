import { TextError } from "../../common/errors.ts";

/** A parameter or a constant, or one minus it. */
export interface Factor {
  of: string | number;
  complement: boolean;
}

/** One path from a tree's root to a category. Its probability is the product of its factors. */
export interface Branch {
  tree: string;
  category: string;
  factors: Factor[];
  /** Where its line starts in the text. */
  offset: number;
}

const MOST_BRANCHES = 2000;
const MOST_FACTORS = 100;

const PARAMETER_NAME = /[\p{L}_][\p{L}\d_.']*/u;
const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:[eE]-\d+)?(?:\s*\/\s*\d+)?/;
const TERM = `(?:${PARAMETER_NAME.source}|${NUMBER.source})`;
const SIGNED_TERM = `(?:1\\s*[-−–]\\s*)?${TERM}`;
const FACTOR = new RegExp(`\\s*(?:\\(\\s*(${SIGNED_TERM})\\s*\\)|(${TERM}))\\s*(?:\\^\\s*(\\d+)\\s*)?`, "uy");
const LONE_FACTOR = new RegExp(`^${SIGNED_TERM}$`, "u");

/** Reads `tree category product` lines, under an optional title or count. Throws a `TextError` at the first fault. */
export function parseEqn(text: string): Branch[] {
  const lines = [...text.matchAll(/^[^\S\r\n]*([^#\s][^#\r\n]*)/gm)].map((match) => {
    const content = match[1].trimEnd();
    return { content, offset: match.index + match[0].length - match[1].length, tree: content.split(/\s/, 1)[0] };
  });
  if (lines.length > MOST_BRANCHES + 1) throw new TextError("a model can have at most 2,000 equations.");
  // A title of three words looks like an equation, but its first word names no other line's tree.
  const startsWithEquation =
    /\s/.test(lines[0]?.content) && lines.some(({ tree }, i) => i > 0 && tree === lines[0].tree);
  const branches = lines.slice(startsWithEquation ? 0 : 1).flatMap(({ content, offset }) => parseLine(content, offset));
  if (branches.length === 0)
    throw new TextError('there are no equations here. Each is a line such as "old hit (1-d)*g".');
  return branches;
}

/** The same model without its comments and layout, under a count of its lines. */
export function printEqn(branches: readonly Branch[]): string {
  const product = (factors: Factor[]): string =>
    factors.map(({ of, complement }) => (complement ? `(1-${of})` : of)).join("*");
  const lines = branches.map(({ tree, category, factors }) => `${tree} ${category} ${product(factors)}`);
  return `${[lines.length, ...lines].join("\n")}\n`;
}

export function parametersOf(branches: readonly Branch[]): string[] {
  const used = branches.flatMap(({ factors }) => factors.map(({ of }) => of));
  return [...new Set(used.filter((of) => typeof of === "string"))];
}

/** Reads a parameter's name, or a probability such as `0.25` or `1/4`. */
export function parseTerm(term: string, offset: number): string | number {
  if (!new RegExp(`^${TERM}$`, "u").test(term)) {
    throw new TextError(`expected a parameter or a number, but found "${term}".`, offset);
  }
  if (!/^[\d.]/.test(term)) return term;
  const [numerator, denominator = 1] = term.split("/").map(Number);
  if (numerator / denominator <= 1) return numerator / denominator;
  throw new TextError(`${term} is not a probability.`, offset);
}

/** A sum of products gives a branch for each. */
function parseLine(line: string, offset: number): Branch[] {
  const start = /^(\S+)\s+(\S+)\s+/.exec(line);
  if (!start) throw new TextError('expected a tree, a category and a product, as in "old hit (1-d)*g".', offset);
  const [{ length }, tree, category] = start;
  let at = offset + length;
  return line
    .slice(length)
    .split("+")
    .map((product) => {
      const factors = parseProduct(product, at);
      at += product.length + 1;
      return { tree, category, factors, offset };
    });
}

function parseProduct(product: string, offset: number): Factor[] {
  if (LONE_FACTOR.test(product.trim())) return [parseFactor(product.trim(), offset)];
  const factors: Factor[] = [];
  for (let at = 0; ; at++) {
    FACTOR.lastIndex = at;
    const match = FACTOR.exec(product);
    if (!match) throw new TextError("expected a parameter, (1-parameter) or a number.", offset + at);
    const power = Number(match[3] ?? 1);
    if (power < 1 || factors.length + power > MOST_FACTORS) {
      throw new TextError(`a branch can have from 1 to ${MOST_FACTORS} factors.`, offset + at);
    }
    factors.push(...Array(power).fill(parseFactor(match[1] ?? match[2], offset + at)));
    at += match[0].length;
    if (at === product.length) return factors;
    if (product[at] !== "*") {
      const hint = product[at] === "," ? "Write decimals with a point." : "Write a product as in (1-d)*g.";
      throw new TextError(`expected * or the end of the line, but found "${product[at]}". ${hint}`, offset + at);
    }
  }
}

function parseFactor(text: string, offset: number): Factor {
  const term = text.replace(/^1\s*[-−–]\s*/, "");
  return { of: parseTerm(term, offset), complement: term !== text };
}
