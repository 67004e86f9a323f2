import { recoveryPanel } from "../../../checks/general/recovery.ts";
import { numberIn } from "../../../common/csv/cells.ts";
import { parameterAxis } from "../../../findings/charts/axes.ts";
import { chart, type Panel } from "../../../findings/charts/chart.ts";
import { diagonal, line } from "../../../findings/charts/layers.ts";
import type { Figure } from "../../../findings/findings.ts";
import type { ComparedRun, Row } from "../compared-run.ts";
import type { Lineup } from "../lineup.ts";
import { castOf, whoIsShown } from "./cast.ts";

export function recoveryFigure(lineup: Lineup): Figure | undefined {
  const cast = castOf(lineup).filter(({ run }) => run.rows("recovery_data").length > 0);
  if (cast.length === 0) return undefined;
  const panels = lineup.parameters.flatMap((parameter) =>
    cast
      .filter(({ run }) => run.free.has(parameter.name))
      .map(({ run, style: { color } }): Panel => {
        const natural = rowsOn(run, "recovery_data", parameter.name).map((row) => {
          const [truth, mean, q05, q95] = [row.true_val, row.post_mean, row.post_q05, row.post_q95].map(numberIn);
          return { truth, mean, q05, q95 };
        });
        const panel = recoveryPanel({
          name: `${run.label}: ${parameter.name}`,
          axis: parameterAxis(parameter),
          natural,
        });
        return { ...panel, layers: panel.layers.map((layer) => ({ ...layer, style: { color, ...layer.style } })) };
      }),
  );
  return {
    name: "compare_recovery",
    caption: `Posterior means and 90% intervals against the true values, with r their correlation. Each run is tested on data from its own priors, and a narrower prior gives a lower r.${whoIsShown(lineup)}`,
    chart: chart(panels, { columns: Math.min(Math.max(cast.length, 2), 4), aspect: 1 }),
  };
}

/** Coverage of intervals for runs that estimate, and calibration of probabilities for those that compare models. */
export function calibrationFigure(lineup: Lineup): Figure | undefined {
  const cast = castOf(lineup);
  const panels = CURVES.flatMap(({ table, of, x, y, titles }) =>
    [...new Set(cast.flatMap(({ run }) => run.rows(table).map((row) => row[of])))].map(
      (title): Panel => ({
        title,
        x: { title: titles[0], domain: [0, 1] },
        y: { title: titles[1], domain: [0, 1] },
        layers: [
          diagonal(),
          ...cast.map(({ run, style }) => {
            const points = rowsOn(run, table, title, of).map((row) => ({ x: numberIn(row[x]), y: numberIn(row[y]) }));
            return line(
              points.filter((point) => !Number.isNaN(point.y)),
              style,
            );
          }),
        ],
      }),
    ),
  );
  const caption = `What each run claims against what happens on its test data. A calibrated run follows the dashed line, whatever its priors.${whoIsShown(lineup)}`;
  return panels.length > 0 ? { name: "compare_calibration", caption, chart: chart(panels, { aspect: 1 }) } : undefined;
}

const CURVES = [
  {
    table: "coverage_data",
    of: "parameter",
    x: "nominal",
    y: "empirical",
    titles: ["Claimed coverage", "Actual coverage"],
  },
  {
    table: "calibration_curves",
    of: "model",
    x: "mean_probability",
    y: "frequency",
    titles: ["Probability given", "Share correct"],
  },
];

function rowsOn(run: ComparedRun, table: string, name: string, column = "parameter"): Row[] {
  return run.rows(table).filter((row) => row[column] === name);
}
