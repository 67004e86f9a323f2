import { times } from "../../common/lists.ts";
import type { JobContext } from "../../engine/job.ts";
import { FORMAT, type TrainedNetwork } from "../trained.ts";
import { createBoard, type Snapshot, stepsDone, stop } from "./board.ts";
import { Schedule } from "./schedule.ts";
import { type Assignment, keptRound } from "./updater.ts";

export type Start = Omit<Assignment, "board"> & { weights: Float32Array; optimiserSize: number };

/** Trains from the start, or from a checkpoint, with as many members as can be of use. If one fails, all stop. */
export async function leadTeam(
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
  return { format: FORMAT, blueprint, weights: board.kept.slice(), history, keptStep, mode: regimen.mode };
}
