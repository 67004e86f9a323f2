import { canonicalJson } from "../../common/digest.ts";
import { InputError } from "../../common/errors.ts";
import { modelDefinition } from "../../models/study.ts";
import { SPEC_LIMITS } from "../limits.ts";
import { mergeSpecs } from "../read/merge.ts";
import { entriesOf, nodeAt, placeOf, type SpecNode, without } from "../read/tree.ts";
import type { Draft } from "./draft.ts";

/** Each candidate merged over the rest of the spec. Undefined for a spec of one model. */
export function candidatesOf(tree: SpecNode): [name: string, spec: SpecNode][] | undefined {
  const node = nodeAt(tree, ["candidates"]);
  if (!node || node.content === null) return undefined;
  const entries = entriesOf(node);
  const isSpec = ([, candidate]: [string, SpecNode]): boolean =>
    candidate.content instanceof Map && !nodeAt(candidate, ["candidates"]);
  if (entries.length < 2 || entries.length > SPEC_LIMITS.candidates || !entries.every(isSpec)) {
    const message = `candidates: expected 2 to ${SPEC_LIMITS.candidates} names, each with the settings that set it apart, such as its model.`;
    throw new InputError({ message, place: placeOf(node, "key") });
  }
  return entries.map(([name, candidate]) => [name, mergeSpecs(without(tree, ["candidates"]), candidate)]);
}

const SHARED_KEYS = ["name", "seed", "data", "task", "scenario", "validation", "report"] as const;

/** Models can be compared only on the same data from the same experiment. */
export function requireCommonGround([first, ...others]: Draft[]): void {
  for (const { spec, located } of others) {
    if (modelDefinition(spec.model.type).paradigm !== modelDefinition(first.spec.model.type).paradigm) {
      located.problem(
        ["model", "type"],
        `${spec.model.type} and ${first.spec.model.type} describe different kinds of experiment, so they cannot be compared.`,
      );
      continue;
    }
    for (const key of SHARED_KEYS.filter(
      (shared) => canonicalJson(spec[shared]) !== canonicalJson(first.spec[shared]),
    )) {
      (located.written([key]) ? located : first.located).badKey(
        [key],
        "this differs between the candidates, but they must share it.",
      );
    }
  }
}
