import { groupBy } from "../../common/lists.ts";
import type { Panel } from "../../findings/charts/chart.ts";
import { tiles } from "../../findings/charts/layers.ts";

/** The rule that leads on one trial, in words, with its weight or probability. */
export interface Lead {
  rule: string;
  share: number;
}

const MOST_RULES = 10;
const OTHER = "(another rule)";

/** A row for each of the rules that lead longest, in the order in which they first do, shaded by their share. */
export function timelinePanel(leads: Lead[], title?: string): Panel {
  const spells = groupBy(leads, ({ rule }) => rule);
  const longest = [...spells]
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, MOST_RULES)
    .map(([rule]) => rule);
  const named = [...spells.keys()].filter((rule) => longest.includes(rule));
  const cells = leads.map(({ rule, share }, trial) => ({
    x: trial + 0.5,
    x2: trial + 1.5,
    y: named.includes(rule) ? rule : OTHER,
    value: share,
  }));
  return {
    title,
    x: { title: "Trial", format: "integer", domain: [0.5, leads.length + 0.5] },
    y: { title: "", categories: named.length < spells.size ? [...named, OTHER] : named },
    layers: [tiles(cells)],
  };
}
