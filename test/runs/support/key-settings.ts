import { readFileSync } from "node:fs";
import { packageFile } from "../../../src/common/package.ts";
import { project } from "../../support/project.ts";

const trials = (subject, cells) => cells.map((rest, trial) => `${subject},${trial + 1},${rest}\n`).join("");
const ROWS = ["1,2,0,0,1,s1,a,x", "2,1,1,1,0,s2,a,y", "3,4,0,1,1,s3,a,x", "4,3,1,1,0,s4,a,y"];
const GCM = readFileSync(packageFile("templates/gcm.ts"), "utf8");
const TREE = "t\nold hit d\nold hit (1-d)*g\nold miss (1-d)*(1-g)\nnew false_alarm g\nnew correct_rejection 1-g\n";
const RATES = `t\n${[1, 2].map((rate) => TREE.slice(2).replace(/^(\w+) (\w+)/gm, `$1_${rate} $2_${rate}`)).join("")}`;
const COUNTER = `export default {
  parameters: [{ name: "p", range: [0, 1], prior: "beta(2, 2)" }],
  simulate: () => ({ kind: "counts", counts: {} }),
};`;

export const { path } = project({
  "empty.yaml": "seed: 1",
  "people.csv": `subject,trial,height,position,feedback,response,other,item,team,phase\n${["a", "b", "c", "d"].map((id, at) => trials(id, ROWS).replaceAll(",a,", at < 2 ? ",a," : ",b,")).join("")}`,
  "one.csv": `subject,trial,height,position,feedback,response\n${trials("a", ["1,2,0,1", "2,1,1,1"])}`,
  "counts.csv": "subject,hit,miss,false_alarm,correct_rejection\na,40,10,5,45\nb,30,20,9,41\n",
  "rates.csv": "subject,old,response,rate,other\na,1,1,1,2\na,0,0,1,2\na,1,0,2,1\na,0,1,2,1\n",
  "gcm.ts": GCM,
  "gcm2.ts": `${GCM}\nexport const edited = 1;`,
  "counter.ts": COUNTER,
  "counter2.ts": COUNTER.replace("2, 2", "2, 2.0"),
  "tree.eqn": TREE,
});

export const FILTER = { "model.type": "rule_filter" };
const MIXTURE = { "model.type": "rule_mixture" };
export const PEOPLE = { ...FILTER, "data.file": path("people.csv") };
const COUNTS = { "model.type": "mpt", "data.file": path("counts.csv") };
const TREES = { "model.type": "mpt", candidates: { a: { model: { name: "1HT" } }, b: { model: { name: "2HT" } } } };
const LEARNERS = { candidates: { a: { model: { type: "rule_filter" } }, b: { model: { type: "rule_mixture" } } } };

/** A key is tried in the first of these specs that takes it. */
export const BASES = [FILTER, MIXTURE, TREES, LEARNERS];

/** What else a key needs in the spec to have any effect, and a value for it where the schema suggests none. */
export const SPECIAL: Record<string, { base?: object; value?: unknown }> = {
  "module model.file": { base: { "model.file": path("gcm.ts") }, value: path("gcm2.ts") },
  "module model.name": { base: { "model.source": GCM }, value: "other.ts" },
  "module model.source": { base: { "model.source": GCM }, value: `${GCM}\n// edited` },
  "count_module model.file": { base: { "model.file": path("counter.ts") }, value: path("counter2.ts") },
  "count_module model.name": { base: { "model.source": COUNTER }, value: "other.ts" },
  "count_module model.source": { base: { "model.source": COUNTER }, value: `${COUNTER}\n// edited` },
  "mpt model.name": { value: "1HT" },
  "mpt model.file": { value: path("tree.eqn") },
  "mpt model.equations": { value: TREE },
  "mpt model.restrictions": { value: ["g = 0.5"] },
  "mpt model.hierarchical": { base: { "inference.method": "npe" } },
  "mpt task.people": { base: { "model.hierarchical": true, "inference.method": "npe" } },
  "mpt task.trees": { base: { "model.type": "count_module", "model.source": COUNTER }, value: { t: ["yes", "no"] } },
  "rule_mixture model.rules": { value: "C" },
  "rule_filter task.stimuli": { value: { features: ["a", "b"], rule: "a and b" } },
  "rule_filter task.features": {
    base: {
      "task.stimuli": [
        { a: 0, b: 0, category: 0 },
        { a: 1, b: 1, category: 1 },
      ],
    },
    value: ["a"],
  },
  "drift scenario.centres": {
    value: [
      [1, 3],
      [3, 1],
    ],
  },
  "drift scenario.feature": { base: { "scenario.path": "linear" }, value: "position" },
  priors: { value: { mu: "beta(1, 9)" } },
  "data.file": { base: PEOPLE, value: path("one.csv") },
  "data.columns": { base: PEOPLE, value: { response: "other" } },
  "data.where": { base: PEOPLE, value: { team: "a" } },
  "data.values": { base: PEOPLE, value: { response: { 0: 1, 1: 0 } } },
  "data.features": { base: PEOPLE, value: ["height"] },
  "data.lookup": {
    base: { ...PEOPLE, "data.columns": { stimulus: "item" } },
    value: [1, 2, 3, 4].map((n) => ({ stimulus: `s${n}`, height: n, position: [3, 4, 1, 2][n - 1] })),
  },
  "data.without_feedback": { base: PEOPLE, value: { phase: "y" } },
  "data.keep": { base: PEOPLE, value: ["team"] },
  "data.split_by": {
    base: { ...COUNTS, "data.file": path("rates.csv"), "model.equations": RATES, "data.split_by": "rate" },
    value: "other",
  },
  "data.pool": { base: COUNTS },
  "data.simulate.model": { base: { "data.simulate.participants": 5 }, value: { max_dims: 1 } },
  "data.simulate.priors": { base: { "data.simulate.participants": 5 }, value: { mu: 0.1 } },
  "data.simulate.groups": { base: { "data.simulate.participants": 5 }, value: { a: {}, b: {} } },
  "data.simulate.participants": { base: { "data.simulate.participants": 5 } },
  "inference.method": { base: { "validation.checks": ["prior_predictive", "sbc", "prior_posterior"] } },
  "inference.audit.participants": { base: { ...PEOPLE, "inference.method": "npe" } },
  "inference.audit.max_participants": { base: { ...PEOPLE, "inference.method": "npe" } },
  "training.epochs": { base: { "training.mode": "offline" } },
  "training.patience": { base: { "training.mode": "offline" } },
  "validation.checks": { base: { "validation.checks": ["loss"] }, value: ["loss", "sbc"] },
  "validation.recovery.grid": { value: { eps: [0.1, 0.2] } },
  "validation.learning_curves.grids": { value: [{ eps: [0.1, 0.2] }] },
  "validation.decision_boundary.features": { value: ["position", "height"] },
  "validation.power.parameter": { value: "mu" },
  "validation.power.population": { value: { eps: { mean: -1, sd: 0.5 } } },
  "group.by": { base: { ...PEOPLE, "data.keep": ["team"], "group.draws": 500 }, value: "team" },
  "group.hyperpriors": { base: { ...PEOPLE, "group.draws": 500 }, value: { eps: { mean: "normal(-2, 0.5)" } } },
  "group.draws": { base: { ...PEOPLE, "group.draws": 500 } },
};
