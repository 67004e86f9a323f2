import { times } from "../../../common/lists.ts";
import type { Stimuli } from "../../../experiment/data-set.ts";
import { evenlySpaced } from "../../../stats/describe.ts";
import { countBelow } from "../../../stats/ranks.ts";
import { type Levels, NESTED_SIZE } from "../grammar.ts";
import { type Chain, ChainRule, type Link } from "../rule.ts";

/** A feature with more values than this has its range cut into this many steps. */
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
  readonly formCount: number;
  private readonly edges: Float64Array[];
  private readonly base: number;
  /** From number 1 on. */
  private readonly conditions: Condition[];

  constructor(levels: readonly Levels[]) {
    this.edges = levels.map((values) =>
      values.length <= STEPS
        ? values
        : Float64Array.from(evenlySpaced(values[0], values[values.length - 1], STEPS + 1)),
    );
    this.formCount = levels.length + 1;
    this.base = 1 + 2 * levels.length * STEPS;
    this.conditions = times(this.base - 1, (at) => {
      const [side, step] = [Math.floor(at / STEPS), at % STEPS];
      const edges = this.edges[side >> 1];
      const [from, to] = [edges[step], edges[step + 1]];
      const share = (to - from) / (edges[edges.length - 1] - edges[0]);
      return { feature: side >> 1, above: side % 2 === 1, from, to, share };
    });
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
    const { digits, ands } = this.digitsOf(cell);
    const links = digits.map((digit, at) => {
      const { feature, above, from, to } = this.conditions[digit - 1];
      return { feature, above, threshold: from + share() * (to - from), and: ands[Math.min(at, 1)] };
    });
    return new ChainRule(links, 1);
  }

  /** Its probability within the nested form (0), and within each flat form. */
  chancesOf(cell: number): number[] {
    const { digits, ands } = this.digitsOf(cell);
    const conditions = digits.map((digit) => this.conditions[digit - 1]);
    const { formCount } = this;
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

  /** What the rule in the middle of cell c says to stimulus s is at s · cells.length + c. */
  answersOf(cells: number[], { count, features, values }: Stimuli): Uint8Array {
    // A cell's last condition is repeated to make up three.
    const spelt = new Int32Array(5 * cells.length);
    for (const [at, cell] of cells.entries()) {
      const { digits, ands } = this.digitsOf(cell);
      const [a, b = a, c = b] = digits;
      spelt.set([a, b, c, +!ands[0], +!ands[1]], 5 * at);
    }
    const { conditions } = this;
    const holds = new Uint8Array(this.base);
    const answers = new Uint8Array(count * cells.length);
    for (let stimulus = 0, next = 0; stimulus < count; stimulus++) {
      for (let at = 0; at < conditions.length; at++) {
        const { feature, above, from, to } = conditions[at];
        holds[at + 1] = +(values[stimulus * features.length + feature] > (from + to) / 2 === above);
      }
      for (let at = 0; at < spelt.length; at += 5) {
        const inner = (holds[spelt[at + 1]] + holds[spelt[at + 2]] + spelt[at + 4]) >> 1;
        answers[next++] = (holds[spelt[at]] + inner + spelt[at + 3]) >> 1;
      }
    }
    return answers;
  }

  /** Negative for a constant feature, on which "not above" is not "below". */
  private conditionOf({ feature, above, threshold }: Link, isPlain: boolean): number {
    const edges = this.edges[feature];
    if (edges.length < 2) return NO_CELL;
    const step =
      edges.length > STEPS
        ? Math.min(STEPS - 1, ((STEPS * (threshold - edges[0])) / (edges[STEPS] - edges[0])) | 0)
        : Math.max(0, countBelow(edges, threshold) - 1);
    return 1 + (2 * feature + +(above === isPlain)) * STEPS + step;
  }

  private digitsOf(cell: number): { digits: number[]; ands: boolean[] } {
    const { base } = this;
    const ops = Math.floor(cell / (base * base * base));
    const digits = [base * base, base, 1].map((unit) => Math.floor(cell / unit) % base).filter((digit) => digit > 0);
    return { digits, ands: [ops >= 2, ops % 2 === 1] };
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
