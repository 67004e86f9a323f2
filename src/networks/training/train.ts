import type { Typed } from "../../common/schema.ts";
import { defineJob, defineRoutine, type WorkContext } from "../../engine/job.ts";
import { Task } from "../../engine/task.ts";
import { randomStream } from "../../stats/random.ts";
import { useBackend } from "../backends/use.ts";
import { type ExampleSource, emptyBatch, encodingFor, fillBatch, type OpenSource, sizeOf } from "../examples.ts";
import { type Blueprint, summaryDefinition, withNetwork } from "../network.ts";
import type { TrainedNetwork } from "../trained.ts";
import { sharedFloats } from "./board.ts";
import { takePart } from "./member.ts";
import { Optimiser } from "./optimiser.ts";
import { type Regimen, regimenOf, type TrainingSettings } from "./settings.ts";
import { defineStore, type StoredExamples } from "./stored.ts";
import { leadTeam, type Start } from "./team.ts";
import type { Assignment } from "./updater.ts";

export interface TrainingPlan {
  summary: Typed;
  /** A posterior, or `{ type: "classifier" }`. */
  head: Typed;
  training: TrainingSettings;
  /** The default number of simulations for the default summary. */
  budget: number;
}

/** Under the spec's own names, so that `plan` can say which setting changed. */
interface Request {
  seed: number;
  architecture: { summary: Typed; posterior: Typed };
  training: Regimen;
  examples?: StoredExamples;
}

/**
 * Defines how to train networks on the examples that `open` gives, and returns the maker of such tasks.
 * Call it at the top level of `module`. An input is plain data, and all of it goes into the task's key.
 */
export function defineTraining<Input extends { seed: number }>(
  module: string,
  open: OpenSource<Input>,
): (title: string, input: Input, plan: TrainingPlan) => Task<TrainedNetwork> {
  const store = defineStore(module, open);
  const prepare = defineRoutine(module, "prepare training", async (request: Input & Request, context) =>
    startingPoint(request, await open(request), context),
  );
  const member = defineRoutine(module, "train", async (input: Input & { assignment: Assignment }, context) =>
    takePart(input.assignment, await open(input), context),
  );
  const train = defineJob(module, "train", async (input: Input & Request, context) => {
    const request = { ...input, examples: undefined };
    const start = await context.offload(prepare, request);
    const stored = input.examples && (await store.encode(request, input.examples, start.blueprint, context));
    return leadTeam({ ...start, stored }, context, (assignment) => context.offload(member, { ...request, assignment }));
  });

  return (title, input, { summary, head, training: settings, budget }) => {
    const training = regimenOf(settings, summary, budget);
    const examples = training.mode === "offline" ? store.simulate(input, training.simulations) : undefined;
    return new Task<TrainedNetwork>(train, title, {
      ...input,
      architecture: { summary, posterior: head },
      training,
      examples,
    });
  };
}

async function startingPoint(request: Request, source: ExampleSource, { backend }: WorkContext): Promise<Start> {
  const { seed, architecture, training: regimen } = request;
  const { summary, posterior: head } = architecture;
  const encoding = encodingFor(summary, source);
  const blueprint: Blueprint = { summary, head, input: encoding.shape, targets: source.targets };
  const random = randomStream(seed, "validation");
  const validation = emptyBatch(blueprint, regimen.validation_sets, sharedFloats);
  fillBatch(validation, encoding, () => source.draw(random));
  // A GPU is parallel by itself, and is only kept busy by whole batches.
  const shardSize = (await useBackend(backend)).isGpu ? regimen.batch_size : shardSizeOnCpu(blueprint, regimen);
  return withNetwork(blueprint, backend, (network) => {
    const weights = network.weights.initial(randomStream(seed, "weights"));
    const optimiserSize = new Optimiser(network.weights.blocks, regimen.optimizer).stateSize;
    return { seed, blueprint, regimen, shardSize, validation, weights, optimiserSize };
  });
}

const LEAST_VALUES_IN_A_SHARD = 5120;
/** Each shard has a slot as large as the weights. */
const MOST_SHARDS = 64;

function shardSizeOnCpu({ summary, input }: Blueprint, { batch_size }: Regimen): number {
  // A shard has a fixed cost too, which would outweigh the arithmetic on inputs as small as a tree's counts.
  const worthwhile = Math.floor(Math.min(LEAST_VALUES_IN_A_SHARD / sizeOf(input), batch_size / 2));
  return Math.max(summaryDefinition(summary).pace.shardSize, worthwhile, Math.ceil(batch_size / MOST_SHARDS));
}
