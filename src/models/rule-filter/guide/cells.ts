import { times } from "../../../common/lists.ts";
import { evenlySpaced } from "../../../stats/describe.ts";
import { countBelow } from "../../../stats/ranks.ts";
import { type Levels, NESTED_SIZE } from "../grammar.ts";
import { type Chain, ChainRule, type Link } from "../rule.ts";

/** A feature with more gaps between its values than this has its range cut into this many steps. */
const STEPS = 32;
export const NO_CELL = -1;

/**
 * Cuts the rules of up to three conditions into cells. Rules share a cell if each threshold lies in the same step, once
 * they are spelt alike: without "not", and with conditions that share an op in order.
 *
 * A condition is the number 1 + (2 · feature + above) · STEPS + step, and 0 stands for none. A cell is the number whose
 * digits are: whether the first op is AND, whether the second is, and three conditions.
 */
export class Cells {
  private readonly edges: ArrayLike<number>[];
  private readonly base: number;

  constructor(levels: readonly Levels[]) {
    this.edges = levels.map((values) =>
      values.length <= STEPS + 1 ? values : evenlySpaced(values[0], values[values.length - 1], STEPS + 1),
    );
    this.base = 1 + 2 * levels.length * STEPS;
  }

  cellOf({ links, category }: Chain): number {
    if (links.length > NESTED_SIZE) return NO_CELL;
    const isPlain = category === 1;
    let a = this.conditionOf(links[0], isPlain);
    let b = links.length > 1 ? this.conditionOf(links[1], isPlain) : 0;
    let c = links.length > 2 ? this.conditionOf(links[2], isPlain) : 0;
    if (a < 0 || b < 0 || c < 0) return NO_CELL;
    const outer = links.length < 2 || links[0].and === isPlain;
    const inner = links.length < 3 ? outer : links[1].and === isPlain;
    if (b < c) [b, c] = [c, b];
    if (outer === inner && a < b) [a, b] = [b, a];
    if (b < c) [b, c] = [c, b];
    return (((2 * +outer + +inner) * this.base + a) * this.base + b) * this.base + c;
  }

  /** `share` says where in its step each threshold lies. */
  ruleIn(cell: number, share: () => number): ChainRule {
    const { conditions, ands } = this.partsOf(cell);
    const links = conditions.map(({ feature, above, from, to }, at) => ({
      feature,
      above,
      threshold: from + share() * (to - from),
      and: ands[Math.min(at, 1)],
    }));
    return new ChainRule(links, 1);
  }

  /** Its probability within the nested form (0), and within each flat form. */
  chancesOf(cell: number, formCount: number): number[] {
    const { conditions, ands, digits } = this.partsOf(cell);
    const featureCount = this.edges.length;
    const size = conditions.length;
    const hasOneOp = ands[0] === ands[1];
    // The category adds no factor, since a rule and its spelling with "not" are in one cell.
    const ofConditions = conditions.reduce((chance, { share }) => (chance * share) / 2, 1);
    const chances = times(formCount, () => 0);
    if (size === NESTED_SIZE) {
      const orders = hasOneOp ? [1, 3, 6][new Set(digits).size - 1] : new Set(digits.slice(1)).size;
      chances[0] = (ofConditions * orders) / 4 / featureCount ** NESTED_SIZE;
    }
    if (size < formCount && hasOneOp && new Set(conditions.map(({ feature }) => feature)).size === size) {
      const ofFeatures = conditions.reduce((chance, _, at) => (chance * (at + 1)) / (featureCount - at), 1);
      chances[size] = (ofConditions * ofFeatures) / Math.min(size, 2);
    }
    return chances;
  }

  /** Negative for a constant feature, on which "not above" is not "below". */
  private conditionOf({ feature, above, threshold }: Link, isPlain: boolean): number {
    const edges = this.edges[feature];
    if (edges.length < 2) return NO_CELL;
    return 1 + (2 * feature + +(above === isPlain)) * STEPS + Math.max(0, countBelow(edges, threshold) - 1);
  }

  private partsOf(cell: number): { digits: number[]; conditions: Condition[]; ands: boolean[] } {
    const { base } = this;
    const ops = Math.floor(cell / base ** 3);
    const digits = [base * base, base, 1].map((unit) => Math.floor(cell / unit) % base).filter((digit) => digit > 0);
    const conditions = digits.map((digit) => {
      const [side, step] = [Math.floor((digit - 1) / STEPS), (digit - 1) % STEPS];
      const edges = this.edges[side >> 1];
      const [from, to] = [edges[step], edges[step + 1]];
      return {
        feature: side >> 1,
        above: side % 2 === 1,
        from,
        to,
        share: (to - from) / (edges[edges.length - 1] - edges[0]),
      };
    });
    return { digits, conditions, ands: [ops >= 2, ops % 2 === 1] };
  }
}

interface Condition {
  feature: number;
  above: boolean;
  /** The ends of its threshold's step, and the step's share of the feature's range. */
  from: number;
  to: number;
  share: number;
}
