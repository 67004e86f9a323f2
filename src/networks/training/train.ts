import { chunksOf, times } from "../../common/lists.ts";
import type { Typed } from "../../common/schema.ts";
import { defineJob, defineRoutine, type JobContext, type WorkContext } from "../../engine/job.ts";
import { type Task, task } from "../../engine/task.ts";
import { randomStream } from "../../stats/random.ts";
import { useBackend } from "../backends/use.ts";
import { type Example, type ExampleSource, emptyBatch, encodingFor, fillBatch, rowsOf, sizeOf } from "../examples.ts";
import { type Batch, type Blueprint, summaryDefinition, withNetwork } from "../network.ts";
import type { TrainedNetwork } from "../trained.ts";
import { createBoard, type Snapshot, sharedFloats, stepsDone, stop } from "./board.ts";
import { takePart } from "./member.ts";
import { Optimiser } from "./optimiser.ts";
import { Schedule } from "./schedule.ts";
import { type Regimen, regimenOf, type TrainingSettings } from "./settings.ts";
import { type Assignment, keptRound } from "./updater.ts";

export interface TrainingPlan {
  summary: Typed;
  /** A posterior, or `{ type: "classifier" }`. */
  head: Typed;
  training: TrainingSettings;
  /** The default number of simulations for the default summary. */
  budget: number;
}

type Request<Input> = Input & { architecture: { summary: Typed; posterior: Typed }; training: Regimen };

const STORED_CHUNK = 500;
const LEAST_VALUES_IN_A_SHARD = 5120;

/**
 * Defines how to train networks on the examples that `open` gives, and returns the maker of such tasks.
 * Call it at the top level of `module`. An input is plain data, and all of it goes into the task's key.
 */
export function defineTraining<Input extends { seed: number }>(
  module: string,
  open: (input: Input) => ExampleSource | Promise<ExampleSource>,
): (title: string, input: Input, plan: TrainingPlan) => Task<TrainedNetwork> {
  const simulate = defineRoutine(
    module,
    "simulate examples",
    async (input: Input & { first: number; count: number }) => {
      const source = await open(input);
      const random = randomStream(input.seed, "stored", input.first);
      return times(input.count, () => source.draw(random));
    },
  );

  const store = defineJob<Input & { training: { simulations: number } }, Example[]>(
    module,
    "store examples",
    async (input, context) => {
      const total = input.training.simulations;
      const chunks = times(Math.ceil(total / STORED_CHUNK), (chunk) => chunk * STORED_CHUNK);
      const inputs = chunks.map((first) => ({ ...input, first, count: Math.min(STORED_CHUNK, total - first) }));
      return (await context.map(simulate, inputs, { total, unit: "data sets" })).flat();
    },
  );

  const prepare = defineRoutine(module, "prepare training", async (request: Request<Input>, context: WorkContext) =>
    startingPoint(request, await open(request), context),
  );

  const encode = defineRoutine(
    module,
    "encode examples",
    async (input: Request<Input> & { examples: Example[]; into: Batch }) => {
      fillBatch(input.into, encodingFor(input.architecture.summary, await open(input)), (row) => input.examples[row]);
    },
  );

  const member = defineRoutine(
    module,
    "train",
    async (input: Input & { assignment: Assignment }, context: WorkContext) =>
      takePart(input.assignment, await open(input), context),
  );

  const train = defineJob<Request<Input> & { examples?: Example[] }, TrainedNetwork>(
    module,
    "train",
    async (input, context) => {
      const { examples } = input;
      const request = { ...input, examples: undefined };
      const start = await context.offload(prepare, request);
      const stored = examples && emptyBatch(start.blueprint, examples.length, sharedFloats);
      if (stored) {
        const parts = chunksOf(examples, STORED_CHUNK).map((chunk, index) => {
          const first = index * STORED_CHUNK;
          return { ...request, examples: chunk, into: rowsOf(stored, first, first + chunk.length) };
        });
        await context.map(encode, parts);
      }
      return leadTeam({ ...start, stored }, context, (assignment) =>
        context.offload(member, { ...request, assignment }),
      );
    },
  );

  return (title, input, { summary, head, training: settings, budget }) => {
    const training = regimenOf(settings, summary, budget);
    const toStore = { ...input, training: { simulations: training.simulations } };
    const examples = training.mode === "offline" ? task(store, "Simulate training data", toStore as never) : undefined;
    return task(train, title, { ...input, architecture: { summary, posterior: head }, training, examples } as never);
  };
}

type Start = Omit<Assignment, "board"> & { weights: Float32Array; optimiserSize: number };

async function startingPoint(
  request: Request<{ seed: number }>,
  source: ExampleSource,
  context: WorkContext,
): Promise<Start> {
  const { seed, architecture, training: regimen } = request;
  const { summary, posterior: head } = architecture;
  const encoding = encodingFor(summary, source);
  const blueprint: Blueprint = { summary, head, input: encoding.shape, targets: source.targets };
  const random = randomStream(seed, "validation");
  const validation = emptyBatch(blueprint, regimen.validation_sets, sharedFloats);
  fillBatch(validation, encoding, () => source.draw(random));
  // A GPU is parallel by itself, and is only kept busy by whole batches.
  const { isGpu } = await useBackend(context.backend);
  // A shard has a fixed cost too, which would outweigh the arithmetic on inputs as small as a tree's counts.
  const worthwhile = Math.floor(Math.min(LEAST_VALUES_IN_A_SHARD / sizeOf(encoding.shape), regimen.batch_size / 2));
  const shardSize = isGpu ? regimen.batch_size : Math.max(worthwhile, summaryDefinition(summary).pace.shardSize);
  return withNetwork(blueprint, context.backend, (network) => {
    const weights = network.weights.initial(randomStream(seed, "weights"));
    const optimiserSize = new Optimiser(network.weights.blocks, regimen.optimizer).stateSize;
    return { seed, blueprint, regimen, shardSize, validation, weights, optimiserSize };
  });
}

async function leadTeam(
  { weights, optimiserSize, ...start }: Start,
  context: JobContext,
  enlist: (assignment: Assignment) => Promise<void>,
): Promise<TrainedNetwork> {
  const { blueprint, regimen } = start;
  const schedule = new Schedule(regimen, start.shardSize);
  const board = createBoard(weights, optimiserSize, schedule, context.checkpoint.load<Snapshot>());
  // Beyond one step's shards, members can only simulate ahead.
  const members = Math.min(context.threads, 2 * schedule.shards);
  try {
    await Promise.all(times(members, () => enlist({ ...start, board })));
  } finally {
    stop(board);
  }
  const ends = times(schedule.roundOf(stepsDone(board) - 1) + 1, (round) => schedule.firstStepOf(round + 1));
  const validationLosses = board.validationLosses.subarray(0, ends.length);
  const loss = ends.map(
    (end, round) => board.lossTotals[round] / ((end - schedule.firstStepOf(round)) * regimen.batch_size),
  );
  const history = { step: ends, loss, val_loss: [...validationLosses] };
  const keptStep = ends[keptRound(validationLosses, regimen)];
  return { blueprint, weights: board.kept.slice(), history, keptStep, mode: regimen.mode };
}
