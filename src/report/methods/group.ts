import { countOf } from "../../common/words.ts";
import type { GroupSettings } from "../../group/settings.ts";
import type { FreeParameter } from "../../models/prior.ts";
import { escapeMarkdown, showTable, toMarkdown } from "../tables.ts";
import { METHOD_PHRASES } from "./phrases.ts";

export function describeGroupModel({ by, hyperpriors, draws }: GroupSettings, free: FreeParameter[]): string[] {
  const each = by === undefined ? "" : ` for each value of "${escapeMarkdown(by)}"`;
  const rows = free.map(({ name, unconstrainedName }) => [
    unconstrainedName,
    hyperpriors[name].mean,
    hyperpriors[name].sd,
  ]);
  const title = "The hyperpriors were:";
  return [
    "## Group model",
    `On its unconstrained scale, each parameter followed a normal population distribution within the bounds of its prior, with a mean and SD${each}. A participant's likelihood under a population came from reweighting their posterior draws by the population's density over the prior's. The model was fitted by ${METHOD_PHRASES.nuts}, with ${countOf(draws, "draw")}.`,
    toMarkdown(showTable({ name: "hyperpriors", title, columns: ["Parameter", "Mean", "SD"], rows })).trim(),
  ];
}
