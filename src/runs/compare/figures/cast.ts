import { COLORS, type Style } from "../../../findings/charts/layers.ts";
import type { ComparedRun } from "../compared-run.ts";
import type { Lineup } from "../lineup.ts";

/** A run in a figure. It has the same colour in all of them. */
export interface Actor {
  run: ComparedRun;
  style: Style;
}

const PALETTE = Object.values(COLORS);
const LONGEST_IN_LEGEND = 48;

/** As many of the runs as there are colours. */
export function castOf({ runs, settings }: Lineup): Actor[] {
  return runs.slice(0, PALETTE.length).map((run, at) => {
    const withKeys = settings.map(({ key, texts }) => `${key.split(".").at(-1)} ${texts[at]}`).join(", ");
    const fitting = [withKeys, settings.map(({ texts }) => texts[at]).join(", "), run.name].find(
      (text) => text !== "" && text.length <= LONGEST_IN_LEGEND,
    );
    return {
      run,
      style: { series: fitting ? `${run.label}: ${fitting}` : run.label, color: PALETTE[at] },
    };
  });
}

/** Ends a caption. */
export function whoIsShown({ runs }: Lineup): string {
  return runs.length > PALETTE.length ? ` Shown are the first ${PALETTE.length} of the ${runs.length} runs.` : "";
}
