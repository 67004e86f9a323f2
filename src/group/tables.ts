import { significant } from "../common/words.ts";
import type { Participant } from "../experiment/data-set.ts";
import type { Table } from "../findings/findings.ts";
import type { FreeParameter } from "../models/prior.ts";
import { type Summary, summarise } from "../workflow/estimates/tables.ts";
import { contrast, pairsOf } from "./contrasts.ts";
import type { GroupFit } from "./fit-groups.ts";
import { STATISTICS } from "./settings.ts";

const COLUMNS = ["mean", "sd", "q025", "q50", "q975"] as const;

export function groupTables(groups: GroupFit[], free: FreeParameter[], participants: Participant[]): Table[] {
  const quantities = free.flatMap((parameter, at) => STATISTICS.map((statistic) => ({ parameter, at, statistic })));
  const contrasts = pairsOf(groups).flatMap(({ group, reference }) =>
    quantities.map(({ parameter, at, statistic }) => ({
      names: [group.name, reference.name, parameter.unconstrainedName],
      statistic,
      ...contrast(group.moments[at][statistic], reference.moments[at][statistic]),
    })),
  );
  const tables: Table[] = [
    {
      name: "group",
      columns: ["group", "parameter", "statistic", ...COLUMNS],
      rows: groups.flatMap(({ name, moments }) =>
        quantities.map(({ parameter, at, statistic }) => [
          name,
          parameter.unconstrainedName,
          statistic,
          ...cellsOf(summarise(moments[at][statistic])),
        ]),
      ),
    },
    {
      name: "group_overview",
      title: "Populations: posterior medians, with 95% intervals",
      note: "Means and SDs are on the unconstrained scale. The last column gives that mean on the parameter's own scale.",
      headline: true,
      columns: ["group", "people", "parameter", "mean", "SD", "mean, transformed back"],
      rows: groups.flatMap(({ name, members, moments }) =>
        free.map(({ unconstrainedName, constrain }, at) => {
          const { mean, sd } = moments[at];
          return [
            name,
            members.length,
            unconstrainedName,
            ...[mean, sd, mean.map(constrain)].map((draws) => interval(summarise(draws))),
          ];
        }),
      ),
    },
    {
      name: "group_contrasts",
      columns: ["group", "minus", "parameter", "statistic", ...COLUMNS, "p_above_zero"],
      rows: contrasts.map((row) => [...row.names, row.statistic, ...cellsOf(row), row.aboveZero]),
    },
    {
      name: "group_differences",
      title: "Differences between the populations' means, with 95% intervals",
      headline: true,
      columns: ["group", "minus", "parameter", "difference", "P(above 0)"],
      rows: contrasts
        .filter(({ statistic }) => statistic === "mean")
        .map((row) => [...row.names, interval(row), row.aboveZero]),
    },
    {
      name: "group_individuals",
      columns: ["subject", "group", "parameter", ...COLUMNS, "effective_draws"],
      rows: groups.flatMap(({ name, members, people }) =>
        people.flatMap(({ summaries, effectiveDraws }, member) =>
          free.map((parameter, at) => [
            participants[members[member]].id,
            name,
            parameter.name,
            ...cellsOf(summaries[at]),
            Math.round(effectiveDraws),
          ]),
        ),
      ),
    },
    {
      name: "group_draws",
      columns: [
        "group",
        "draw",
        ...quantities.map(({ parameter, statistic }) => `${statistic}_${parameter.unconstrainedName}`),
      ],
      rows: groups.flatMap(({ name, moments }) =>
        Array.from(moments[0].mean, (_, draw) => [
          name,
          draw + 1,
          ...quantities.map(({ at, statistic }) => moments[at][statistic][draw]),
        ]),
      ),
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

function cellsOf(summary: Summary): number[] {
  return COLUMNS.map((column) => summary[column]);
}

function interval({ q50, q025, q975 }: Summary): string {
  return `${significant(q50)} [${significant(q025)}, ${significant(q975)}]`;
}
