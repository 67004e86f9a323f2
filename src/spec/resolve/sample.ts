import { digest } from "../../common/digest.ts";
import { InputError } from "../../common/errors.ts";
import type { KeyPath } from "../../common/schema.ts";
import { type ReadData, readData } from "../../data/read-data.ts";
import type { Participant } from "../../experiment/data-set.ts";
import { modelDefinition } from "../../models/study.ts";
import { demoSample, groupedSample, type SimulatedGroup, simulatedSample } from "../../workflow/samples.ts";
import type { Sample } from "../../workflow/workflow.ts";
import { stopOn } from "../located.ts";
import { mergeSpecs } from "../read/merge.ts";
import { entriesOf, nodeAt, type SpecNode } from "../read/tree.ts";
import type { Spec } from "../schema.ts";
import type { SimulateSettings } from "../sections/data.ts";
import { type Draft, draftSpec } from "./draft.ts";

/** Whom a spec fits: the people in its files, those that it simulates, or the demo participant. */
export async function resolveSample(draft: Draft, newFiles = false): Promise<{ sample: Sample; read?: ReadData }> {
  const { spec, located } = draft;
  if (!spec.data) return { sample: await demoSample(spec) };
  if (spec.data.simulate) return { sample: await resolveSimulated(draft, spec.data.simulate) };
  const read = await readOnce(spec, newFiles).catch((error: unknown) => {
    located.adopt(error);
    throw new InputError(located.problems);
  });
  return { sample: { source: "file", participants: read.participants }, read };
}

/** In an order that does not depend on the file's, so that sorting its rows retrains nothing. */
export function distinctDesigns(spec: Spec, participants: Participant[]): unknown[] {
  const { paradigm } = modelDefinition(spec.model.type);
  const designs = participants.map(({ data }) => paradigm.designOf(data, spec));
  const byDigest = new Map(designs.map((design) => [digest(design), design]));
  return [...byDigest.keys()].sort().map((key) => byDigest.get(key));
}

const reads = new Map<string, ReadData>();

/** The cells of a sweep mostly share their data. */
async function readOnce({ data = {}, model, task }: Spec, newFiles: boolean): Promise<ReadData> {
  const { paradigm } = modelDefinition(model.type);
  const key = digest([data, paradigm.name, task]);
  const read = reads.get(key) ?? (await readData(data, paradigm.name, task, { newFiles }));
  reads.set(key, read);
  return read;
}

async function resolveSimulated(draft: Draft, simulate: SimulateSettings): Promise<Sample> {
  const { tree, problems } = draft.located;
  const generating = overlay(tree, ["data", "simulate"]);

  /** Writes the generating priors back, so that the resolved spec spells them out. */
  async function generator(from: SpecNode, settings: Partial<SimulateSettings>): Promise<SimulatedGroup> {
    const generated = await draftSpec(from, problems);
    stopOn(problems);
    const { spec } = generated as Draft;
    if (modelDefinition(spec.model.type).paradigm !== modelDefinition(draft.spec.model.type).paradigm) {
      draft.located.problem(
        ["data", "simulate", "model"],
        `${spec.model.type} gives another kind of data than ${draft.spec.model.type} fits.`,
      );
      stopOn(problems);
    }
    simulate.model = spec.model;
    settings.priors = spec.priors;
    return { setup: spec, count: settings.participants ?? simulate.participants };
  }

  if (!simulate.groups) return simulatedSample(await generator(generating, simulate));
  const groups: Record<string, SimulatedGroup> = {};
  for (const [name, group] of Object.entries(simulate.groups)) {
    groups[name] = await generator(overlay(generating, ["data", "simulate", "groups", name]), group);
  }
  return groupedSample(groups);
}

/** The spec with the `model` and `priors` found at `path` merged over its own. */
function overlay(tree: SpecNode, path: KeyPath): SpecNode {
  const changes = entriesOf(nodeAt(tree, path)).filter(([key]) => key === "model" || key === "priors");
  return mergeSpecs(tree, { ...tree, content: new Map(changes) });
}
