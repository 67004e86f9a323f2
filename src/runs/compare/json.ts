import { numberIn } from "../../common/csv/cells.ts";
import { mapValues } from "../../common/lists.ts";
import type { Compared } from "./compare.ts";
import type { ComparedRun } from "./compared-run.ts";

/** What `compare --json` prints. A setting's `values` are in the order of `runs`. */
export function comparedAsJson({ lineup, conclusions, caveats, shifts }: Compared): object {
  const settings = lineup.settings.map(({ key, values }) => ({ key, values }));
  return { conclusions, caveats, settings, runs: lineup.runs.map(runAsJson), shifts };
}

function runAsJson(run: ComparedRun): object {
  const { label, name, folder, manifest, estimates, probabilities } = run;
  return {
    label,
    name,
    folder,
    finished: manifest.finished,
    participants: manifest.participants,
    checks: manifest.checks,
    metrics: Object.fromEntries(
      run.rows("metrics").map(({ metric, ...cells }) => [metric, mapValues(cells, numberIn)]),
    ),
    estimates: [...estimates].flatMap(([parameter, bySubject]) =>
      [...bySubject].map(([subject, estimate]) => ({ subject, parameter, ...estimate })),
    ),
    probabilities: [...probabilities].flatMap(([subject, byModel]) =>
      [...byModel].map(([model, probability]) => ({ subject, model, probability })),
    ),
  };
}
