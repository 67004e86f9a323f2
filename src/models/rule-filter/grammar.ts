import { times } from "../../common/lists.ts";
import type { Stimuli } from "../../experiment/data-set.ts";
import type { Random } from "../../stats/random.ts";
import { ChainRule, type Draft, draftOf, type Link } from "./rule.ts";

export type GrammarSettings = {
  max_dims: number;
  nested_prob: number;
};

/** A feature's distinct values in the design, ascending. */
export type Levels = Float64Array;

export const NESTED_SIZE = 3;

/** The settings as they apply to stimuli with this many features. */
export function formsOf({ max_dims, nested_prob }: GrammarSettings, features: number): Forms {
  return { longestFlat: Math.min(Math.round(max_dims), features), nestedShare: features < 2 ? 0 : nested_prob };
}

export interface Forms {
  longestFlat: number;
  nestedShare: number;
}

export function longestRule({ longestFlat }: Forms): number {
  return Math.max(NESTED_SIZE, longestFlat);
}

/** The prior mean of something, from its mean within the nested form (0) and within each flat form (k conditions). */
export function overForms(byForm: ArrayLike<number>, { longestFlat, nestedShare }: Forms): number {
  let flat = 0;
  for (let form = 1; form <= longestFlat; form++) flat += byForm[form];
  return nestedShare * byForm[0] + ((1 - nestedShare) * flat) / longestFlat;
}

/** Draws rules and their parts from the prior. */
export class Grammar {
  readonly levels: readonly Levels[];
  readonly forms: Forms;
  readonly random: Random;

  constructor(levels: readonly Levels[], forms: Forms, random: Random) {
    this.levels = levels;
    this.forms = forms;
    this.random = random;
  }

  rule(): ChainRule {
    return ChainRule.copyOf(this.draft());
  }

  /** `nextFeature` replaces the prior's way of choosing features. */
  draft(nextFeature?: () => number): Draft {
    if (this.random.uniform() < this.forms.nestedShare) return this.nested(nextFeature);
    return this.flat(1 + this.random.below(this.forms.longestFlat), nextFeature);
  }

  nested(nextFeature?: () => number): Draft {
    const draft = draftOf(NESTED_SIZE);
    for (const link of draft.links) this.redraw(link, nextFeature?.() ?? this.anyFeature(), this.coin());
    draft.category = this.random.below(2);
    return draft;
  }

  flat(size: number, nextFeature?: () => number): Draft {
    const draft = draftOf(size);
    const and = this.coin();
    let used = 0;
    for (const link of draft.links) {
      this.redraw(link, nextFeature?.() ?? this.featureOtherThan(used), and);
      used |= 1 << link.feature;
    }
    draft.category = this.random.below(2);
    return draft;
  }

  /** Makes the link a fresh condition on this feature. */
  redraw(link: Link, feature: number, and: boolean): void {
    const levels = this.levels[feature];
    const share = levels.length === 2 ? 0.5 : this.random.uniform();
    link.feature = feature;
    link.above = this.coin();
    link.threshold = levels[0] + share * (levels[levels.length - 1] - levels[0]);
    link.and = and;
  }

  anyFeature(): number {
    return this.random.below(this.levels.length);
  }

  /** `used` has a bit for each feature. */
  private featureOtherThan(used: number): number {
    let feature = this.anyFeature();
    while ((used >> feature) & 1) feature = this.anyFeature();
    return feature;
  }

  private coin(): boolean {
    return this.random.int32() < 0;
  }
}

export function levelsOf({ features, count, values }: Stimuli): Levels[] {
  return features.map((_, feature) => {
    const column = times(count, (stimulus) => values[stimulus * features.length + feature]);
    return Float64Array.from(new Set(column)).sort();
  });
}
