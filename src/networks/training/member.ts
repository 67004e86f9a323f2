import { times } from "../../common/lists.ts";
import type { WorkContext } from "../../engine/job.ts";
import { type Random, randomStream } from "../../stats/random.ts";
import { type ExampleSource, emptyBatch, encodingFor, fillBatch, rowsOf } from "../examples.ts";
import { type Batch, withNetwork } from "../network.ts";
import { awaitStep, handIn, isStopped, takeTicket } from "./board.ts";
import { Schedule } from "./schedule.ts";
import { type Assignment, Updater } from "./updater.ts";

/**
 * One thread's part in training. Members are alike, and any number of them, joining at any time, reach the same
 * weights: a ticket alone decides a shard's examples, and the shards' gradients are added in a fixed order.
 */
export async function takePart(assignment: Assignment, source: ExampleSource, context: WorkContext): Promise<void> {
  const { seed, blueprint, regimen, shardSize, board } = assignment;
  if (isStopped(board)) return;
  const schedule = new Schedule(regimen, shardSize);
  const fill = assignment.stored ? fromStore(assignment.stored, schedule, seed) : fromSimulator(assignment, source);
  const room = emptyBatch(blueprint, Math.ceil(regimen.batch_size / schedule.shards));

  await withNetwork(blueprint, context.backend, async (network) => {
    const updater = new Updater(assignment, schedule, network, context);
    let loadedStep = -1;
    for (let ticket = takeTicket(board); ticket < schedule.steps * schedule.shards; ticket = takeTicket(board)) {
      const [step, shard] = [Math.floor(ticket / schedule.shards), ticket % schedule.shards];
      const random = randomStream(seed, "train", ticket);
      const batch = rowsOf(room, 0, schedule.firstRowOf(shard + 1) - schedule.firstRowOf(shard));
      // Examples do not depend on the weights, so they are made while others finish the step before.
      fill(batch, random, step, shard);
      if (!awaitStep(board, step)) return;
      if (loadedStep !== step) network.weights.assign(board.weights);
      loadedStep = step;
      board.losses[shard] = await network.gradient(batch, random, board.gradients[shard]);
      if (handIn(board)) await updater.finish(step);
    }
  });
}

type Filler = (batch: Batch, random: Random, step: number, shard: number) => void;

function fromSimulator({ blueprint }: Assignment, source: ExampleSource): Filler {
  const encoding = encodingFor(blueprint.summary, source);
  return (batch, random) => fillBatch(batch, encoding, () => source.draw(random));
}

/** Each epoch takes the stored examples in an order of its own. */
function fromStore(stored: Batch, schedule: Schedule, seed: number): Filler {
  let shuffled = { epoch: -1, order: [] as number[] };
  return (batch, _, step, shard) => {
    const epoch = schedule.roundOf(step);
    if (shuffled.epoch !== epoch) {
      shuffled = { epoch, order: randomStream(seed, "epoch", epoch).shuffle(times(stored.count, (row) => row)) };
    }
    const first = (step - schedule.firstStepOf(epoch)) * schedule.regimen.batch_size + schedule.firstRowOf(shard);
    for (let row = 0; row < batch.count; row++) {
      const chosen = shuffled.order[first + row];
      const { inputs, targets } = rowsOf(stored, chosen, chosen + 1);
      batch.inputs.set(inputs, row * inputs.length);
      batch.targets.set(targets, row * targets.length);
    }
  };
}
