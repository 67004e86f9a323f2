import { InputError, type Problem } from "../../common/errors.ts";
import { withCommas } from "../../common/words.ts";
import { SPEC_LIMITS } from "../limits.ts";
import { applySettings, parseKeyPath, type Setting } from "./setting.ts";
import { entriesOf, nodeAt, placeOf, type SpecNode, without } from "./tree.ts";

export interface Cell {
  spec: SpecNode;
  /** The sweep's values in this cell. Empty without a sweep. */
  settings: Setting[];
}

interface Axis {
  path: string[];
  values: SpecNode[];
}

/** Applies `--set`, and gives the product of the sweep's lists. A key that is both set and swept is set. */
export function expandSweep(written: SpecNode, sets: Setting[]): Cell[] {
  const cellOf = (settings: Setting[]): Cell => ({
    spec: without(applySettings(written, [...settings, ...sets]), ["sweep"]),
    settings,
  });
  const sweep = nodeAt(applySettings(written, sets), ["sweep"]);
  if (!sweep || sweep.content === null) return [cellOf([])];

  const problems: Problem[] = [];
  const byKey = new Map(axesOf(sweep, [], problems).map((axis) => [axis.path.join("."), axis]));
  if (problems.length > 0) throw new InputError(problems);
  for (const { path } of sets) byKey.delete(path.join("."));
  const axes = [...byKey.values()];
  const size = axes.reduce((product, { values }) => product * values.length, 1);
  if (size > SPEC_LIMITS.sweepCells) {
    const message = `sweep: this makes ${withCommas(size)} runs, and the limit is ${withCommas(SPEC_LIMITS.sweepCells)}.`;
    throw new InputError({ message, place: placeOf(sweep, "key") });
  }
  const cells = axes.reduce<Setting[][]>(
    (partial, { path, values }) => partial.flatMap((cell) => values.map((value) => [...cell, { path, value }])),
    [[]],
  );
  return cells.map(cellOf);
}

/** Keys may be dotted or nested, since `--set sweep.priors.eps=…` nests them. */
function axesOf(node: SpecNode, path: string[] | undefined, problems: Problem[]): Axis[] {
  if (path && node.content instanceof Map) {
    return entriesOf(node).flatMap(([key, child]) => axesOf(child, parseKeyPath([...path, key].join(".")), problems));
  }
  if (path?.length && Array.isArray(node.content) && node.content.length > 0) return [{ path, values: node.content }];
  const message = "sweep: expected a key with a list of values to try, such as task.blocks: [8, 16].";
  problems.push({ message, place: placeOf(node) });
  return [];
}
