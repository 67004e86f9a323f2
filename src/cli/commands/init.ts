import { listOf } from "../../common/words.ts";
import { listTemplates, startFrom } from "../../runs/templates.ts";
import type { SharedOptions } from "../options.ts";
import { print, printJson, tableLines } from "../print.ts";

export function init(template: string, { name, list, json }: SharedOptions & { list?: boolean }): void {
  const result = list ? listTemplates() : startFrom(template, name);
  if (json) {
    printJson(result);
  } else if (Array.isArray(result)) {
    const rows = result.map(({ name, about }) => [name, about]);
    print(...tableLines({ columns: ["template", "what it is for"], rows }, Infinity));
  } else {
    print(
      `Wrote ${listOf(result.written)}.`,
      ...(result.kept.length > 0 ? [`It also uses ${listOf(result.kept)}, which you had already.`] : []),
      `Edit the spec as you like, and then: rulepf run ${result.spec}`,
    );
  }
}
