import { times } from "../../common/lists.ts";
import type { Stimuli } from "../../experiment/data-set.ts";
import type { Levels } from "./grammar.ts";
import { ChainRule, type Link, type Test } from "./rule.ts";

/** A formula, the stimuli for which it holds (bit s for stimulus s), and its probability. */
interface Formula {
  links: Link[];
  mask: number;
  probability: number;
}

/** The rules of one form: a rule for each answer pattern, with the probability of all the rules that share it. */
export type Form = Map<number, { rule: ChainRule; probability: number }>;

/** A pattern's answers fill one 32-bit word. */
export const MOST_STIMULI = 32;
/** Keeps a listing within about a tenth of a second. */
const MOST_FORMULAS = 150_000;

/** Form 0 is the nested one, and form k the flat one of k conditions, as far as k stays affordable. */
export function enumerateForms(stimuli: Stimuli, levels: readonly Levels[]): Form[] | undefined {
  const conditionCount = levels.reduce((count, values) => count + 2 * Math.max(1, values.length - 1), 0);
  if (stimuli.count > MOST_STIMULI || 2 * conditionCount ** 3 > MOST_FORMULAS) return undefined;

  const conditions = levels.map((values, feature) => conditionsOn(stimuli, feature, values));
  const any = conditions.flat();
  const withEitherOp = (rest: Formula[]): Formula[] => [...joined(any, true, rest), ...joined(any, false, rest)];
  const forms = [withEitherOp(distinct(withEitherOp(any))), any];

  const lastFeatureFirst = (and: boolean, rest: Formula[]): Formula[] =>
    rest.flatMap((formula) => joined(conditions.slice(0, formula.links[0].feature).flat(), and, [formula]));
  let [all, some] = [any, any];
  while (forms.length <= levels.length && all.length * conditionCount <= MOST_FORMULAS) {
    [all, some] = [lastFeatureFirst(true, all), lastFeatureFirst(false, some)];
    forms.push(distinct([...all, ...some]));
  }
  return forms.map((formulas) => asRules(formulas, stimuli.count));
}

/** All thresholds between two neighbouring values give the same answers, so the midpoint stands for them. */
function conditionsOn({ features, count, values }: Stimuli, feature: number, levels: Levels): Formula[] {
  const range = levels[levels.length - 1] - levels[0];
  const gaps = times(levels.length - 1, (gap) => ({
    threshold: (levels[gap] + levels[gap + 1]) / 2,
    probability: (levels[gap + 1] - levels[gap]) / range,
  }));
  const maskOf = ({ above, threshold }: Test): number =>
    times(count, (stimulus) => values[stimulus * features.length + feature]).reduceRight(
      (mask, value) => (mask << 1) | Number(above ? value > threshold : value < threshold),
      0,
    );
  return (range > 0 ? gaps : [{ threshold: levels[0], probability: 1 }]).flatMap(({ threshold, probability }) =>
    [true, false].map((above) => {
      const link = { feature, above, threshold, and: true };
      return { links: [link], mask: maskOf(link), probability };
    }),
  );
}

function joined(conditions: Formula[], and: boolean, rests: Formula[]): Formula[] {
  return conditions.flatMap(({ links: [link], mask, probability }) => {
    const first = { ...link, and };
    return rests.map((rest) => ({
      links: [first, ...rest.links],
      mask: and ? mask & rest.mask : mask | rest.mask,
      probability: probability * rest.probability,
    }));
  });
}

function distinct(formulas: Formula[]): Formula[] {
  const byMask = new Map<number, Formula>();
  for (const formula of formulas) {
    const known = byMask.get(formula.mask);
    if (known) known.probability += formula.probability;
    else byMask.set(formula.mask, { ...formula });
  }
  return [...byMask.values()];
}

/** Category 1 comes first, so that a pattern is put in words without "not" wherever it can be. */
function asRules(all: Formula[], stimulusCount: number): Form {
  const formulas = distinct(all);
  const total = 2 * formulas.reduce((sum, { probability }) => sum + probability, 0);
  const form: Form = new Map();
  for (const category of [1, 0]) {
    for (const { links, mask, probability } of formulas) {
      const answers = category === 1 ? mask : mask ^ (2 ** stimulusCount - 1);
      const entry = form.get(answers) ?? { rule: new ChainRule(links, category), probability: 0 };
      entry.probability += probability / total;
      form.set(answers, entry);
    }
  }
  return form;
}
