import type { TSchema } from "@sinclair/typebox";
import { SPEC_SCHEMA } from "../schema.ts";
import { entriesOf, nodeAt, type SpecNode } from "./tree.ts";

/**
 * Mappings merge and lists replace. A mapping whose `type` changes starts afresh, and `null` takes a key away.
 * This one rule serves `extends`, `--set`, sweeps, candidates and simulated data.
 */
export function mergeSpecs(base: SpecNode, over: SpecNode): SpecNode {
  const isNewModel = changesType(nodeAt(base, ["model"]), nodeAt(over, ["model"]));
  return merge(isNewModel ? withOutlivedPriors(base) : base, over, SPEC_SCHEMA);
}

/** These hold partial specs, whose nulls have their effect when they are merged in their turn. */
const PARTIAL_SPECS = ["candidates", "simulate"];

function merge(base: SpecNode | undefined, over: SpecNode, schema: TSchema | undefined, isPartial = false): SpecNode {
  if (!(over.content instanceof Map)) return over;
  const isKept = base?.content instanceof Map && !changesType(base, over, schema?.properties?.type?.default);
  const content = new Map(isKept ? entriesOf(base) : []);
  for (const [key, node] of over.content) {
    const isWithinPartial = isPartial || PARTIAL_SPECS.includes(key);
    if (node.content === null && (content.has(key) || !isPartial)) content.delete(key);
    else content.set(key, merge(content.get(key), node, schema?.properties?.[key], isWithinPartial));
  }
  return { ...(isKept ? base : over), content };
}

function changesType(base: SpecNode | undefined, over: SpecNode | undefined, defaultType?: string): boolean {
  const [before, after] = [nodeAt(base, ["type"])?.content ?? defaultType, nodeAt(over, ["type"])?.content];
  return before !== undefined && after !== undefined && before !== after;
}

function withOutlivedPriors(spec: SpecNode): SpecNode {
  const priors = nodeAt(spec, ["priors"]);
  if (!(priors?.content instanceof Map)) return spec;
  const content = new Map(entriesOf(priors).map(([name, node]) => [name, { ...node, outlivedModel: true }]));
  return { ...spec, content: new Map([...entriesOf(spec), ["priors", { ...priors, content }]]) };
}
