// What `import ... from "rulepf"` gives to a user's model.
import type { TrialDesign } from "../../experiment/categorization/session.ts";
import type { DataSet, Trials } from "../../experiment/data-set.ts";
import type { Model, Parameter } from "../model.ts";

export { type Responder, runSession, type TrialDesign } from "../../experiment/categorization/session.ts";
export { featuresOf } from "../../experiment/categorization/stimuli.ts";
export { ABSENT, type Counts, type Stimuli, type Trials } from "../../experiment/data-set.ts";
export type { Encoding } from "../../experiment/experiment.ts";
export type { TreeDesign } from "../../experiment/trees/designs.ts";
export { drawBinomial } from "../../stats/binomial.ts";
export type { Random } from "../../stats/random.ts";
export { logistic, logit, normalCdf } from "../../stats/special.ts";
export type { Learner } from "../learner.ts";
export type { Likelihood, Values } from "../model.ts";

/** The scale follows from the range, and the demo value is the prior's median, unless they are given. */
export type ModuleParameter = Pick<Parameter, "name" | "range" | "prior"> & Partial<Parameter>;

/** A module's default export: a built-in `Model`, in which a `learner` can stand in for `simulate`. */
export interface ModelModule<Design = TrialDesign, Data extends DataSet = Trials>
  extends Partial<Omit<Model<Design, Data>, "parameters">> {
  parameters: ModuleParameter[];
}
