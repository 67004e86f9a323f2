import { numberIn } from "../../../common/csv/cells.ts";
import { groupBy } from "../../../common/lists.ts";
import { chart, type Panel } from "../../../findings/charts/chart.ts";
import { dots, line } from "../../../findings/charts/layers.ts";
import type { Figure } from "../../../findings/findings.ts";
import type { Lineup } from "../lineup.ts";

const DESIGN_KEY = /^(task|scenario)\./;

/** Contraction against a number of the design, such as task.blocks, with a line for each mix of the other settings. */
export function designFigure(lineup: Lineup): Figure | undefined {
  const { runs, settings } = lineup;
  const ofDesign = settings.filter(({ key }) => DESIGN_KEY.test(key));
  const numeric = ofDesign.find(({ values }) => values.every((value) => typeof value === "number"));
  const along = numeric ?? ofDesign[0];
  if (!along) return undefined;
  const others = settings.filter((setting) => setting !== along);
  const tested = runs.flatMap((run, at) => {
    const row = run.rows("metrics").find(({ metric }) => metric === "Posterior Contraction");
    const x = numeric ? (along.values[at] as number) : along.texts[at];
    return row ? [{ row, x, series: others.map(({ texts }) => texts[at]).join(", ") || undefined }] : [];
  });
  if (tested.length < 2) return undefined;

  const panels = lineup.parameters.map(({ name, unconstrainedName: column }): Panel => {
    const points = tested.flatMap(({ row, x, series }) =>
      row[column] ? [{ x, y: numberIn(row[column]), series }] : [],
    );
    const layers = [...groupBy(points, ({ series }) => series)].flatMap(([series, own]) => {
      const marks = own.map(({ x, y }) => ({ x, y })).sort((a, b) => Number(a.x) - Number(b.x));
      return numeric ? [line(marks, { series }), dots(marks, { series })] : [dots(marks, { series, dodge: true })];
    });
    return {
      title: name,
      x: { title: along.key, categories: numeric ? undefined : [...new Set(along.texts)] },
      y: { title: "Posterior contraction", domain: [0, 1] },
      layers,
    };
  });
  return {
    name: "compare_design",
    caption:
      "The share of the prior's variance that one participant's data typically remove, under each design. Near 0 the design says nothing about the parameter; the nearer to 1, the better it is identified.",
    chart: chart(panels, { legend: others.map(({ key }) => key).join(", ") }),
  };
}
