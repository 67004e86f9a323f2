import { type Axis, parameterAxis } from "../../../findings/charts/axes.ts";
import { COLORS, type Style } from "../../../findings/charts/layers.ts";
import type { Parameter } from "../../../models/model.ts";
import { type FreeParameter, JointPrior } from "../../../models/prior.ts";
import type { ComparedRun } from "../compared-run.ts";
import type { Lineup } from "../lineup.ts";

/** A run in a figure. It has the same colour in all of them. */
export interface Actor {
  run: ComparedRun;
  style: Style;
  free: Map<string, FreeParameter>;
}

const PALETTE = Object.values(COLORS);
const LONGEST_IN_LEGEND = 48;

/** As many of the runs as there are colours. */
export function castOf({ runs, settings }: Lineup): Actor[] {
  return runs.slice(0, PALETTE.length).map((run, at) => {
    const apart = settings.map(({ texts }) => texts[at]).join(", ");
    const fitting = [apart, run.name].find((text) => text !== "" && text.length <= LONGEST_IN_LEGEND);
    const { free } = new JointPrior(run.manifest.parameters as Parameter[], {});
    return {
      run,
      style: { series: fitting ? `${run.label}: ${fitting}` : run.label, color: PALETTE[at] },
      free: new Map(free.map((parameter) => [parameter.name, parameter])),
    };
  });
}

/** Ends a caption. */
export function whoIsShown({ runs }: Lineup): string {
  return runs.length > PALETTE.length ? ` Shown are the first ${PALETTE.length} of the ${runs.length} runs.` : "";
}

/** The parameters that any of the cast estimates, each with its axis. */
export function axesOf(cast: Actor[]): [name: string, axis: Axis][] {
  const parameters = new Map(cast.flatMap(({ free }) => [...free]));
  return [...parameters].map(([name, parameter]) => [name, parameterAxis(parameter)]);
}
