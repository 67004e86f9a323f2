import { withCommas } from "../../common/words.ts";
import type { WorkContext } from "../../engine/job.ts";
import { sum } from "../../stats/describe.ts";
import { randomStream } from "../../stats/random.ts";
import { rowsOf } from "../examples.ts";
import type { Batch, Blueprint, Network } from "../network.ts";
import { type Board, finishStep, snapshotOf, stop } from "./board.ts";
import { Optimiser } from "./optimiser.ts";
import type { Schedule } from "./schedule.ts";
import type { Regimen } from "./settings.ts";

/** What every member of a team is given. Its arrays are shared between them. */
export interface Assignment {
  seed: number;
  blueprint: Blueprint;
  regimen: Regimen;
  shardSize: number;
  board: Board;
  validation: Batch;
  /** The examples of offline training. */
  stored?: Batch;
}

const CHECKPOINT_MS = 5000;
const PROGRESS_MS = 200;

/** What a member does on handing in a step's last shard, while no other touches the weights. */
export class Updater {
  private readonly assignment: Assignment;
  private readonly schedule: Schedule;
  private readonly network: Network;
  private readonly context: WorkContext;
  private readonly optimiser: Optimiser;
  private reportedAt = 0;

  constructor(assignment: Assignment, schedule: Schedule, network: Network, context: WorkContext) {
    this.assignment = assignment;
    this.schedule = schedule;
    this.network = network;
    this.context = context;
    this.optimiser = new Optimiser(network.weights.blocks, assignment.regimen.optimizer);
  }

  async finish(step: number): Promise<void> {
    const { board } = this.assignment;
    const round = this.schedule.roundOf(step);
    this.descend(step);
    board.lossTotals[round] += sum(board.losses);
    const isOver = step + 1 === this.schedule.firstStepOf(round + 1) && (await this.closeRound(round, step));
    this.report(step, round);
    if (isOver) stop(board);
    else if (Date.now() - board.savedAt[0] >= CHECKPOINT_MS) {
      this.context.checkpoint.save(snapshotOf(board, step + 1));
      board.savedAt[0] = Date.now();
    }
    finishStep(board);
  }

  private descend(step: number): void {
    const { board, regimen } = this.assignment;
    const pace = { count: regimen.batch_size, step, rate: this.schedule.learningRate(step) };
    if (!Number.isFinite(sum(board.losses)) || !this.optimiser.step(board, pace)) {
      throw this.diverged(step);
    }
  }

  /** Measures the validation loss, and says whether training is over. */
  private async closeRound(round: number, step: number): Promise<boolean> {
    const { seed, board, regimen, validation, shardSize } = this.assignment;
    const random = randomStream(seed, "validation", "noise");
    this.network.weights.assign(board.weights);
    let total = 0;
    for (let first = 0; first < validation.count; first += shardSize) {
      total += await this.network.loss(
        rowsOf(validation, first, Math.min(first + shardSize, validation.count)),
        random,
      );
    }
    if (!Number.isFinite(total)) throw this.diverged(step);
    board.validationLosses[round] = total / validation.count;
    const kept = keptRound(board.validationLosses.subarray(0, round + 1), regimen);
    if (kept === round) board.kept.set(board.weights);
    return round + 1 === this.schedule.rounds || round - kept === regimen.patience;
  }

  private report(step: number, round: number): void {
    if (Date.now() - this.reportedAt < PROGRESS_MS) return;
    this.reportedAt = Date.now();
    const { board, regimen } = this.assignment;
    const loss = board.lossTotals[round] / ((step + 1 - this.schedule.firstStepOf(round)) * regimen.batch_size);
    const [done, total] = [step + 1, this.schedule.steps].map((steps) => steps * regimen.batch_size);
    this.context.progress({ done, total, unit: "data sets", note: `loss ${loss.toFixed(3)}` });
  }

  private diverged(step: number): Error {
    return new Error(
      `The loss stopped being a finite number at step ${withCommas(step + 1)} of ${withCommas(this.schedule.steps)}. ` +
        `Try a training.learning_rate below ${this.assignment.regimen.learning_rate}, and check that the model ` +
        "simulates finite numbers everywhere in its priors.",
    );
  }
}

/** Online, the latest weights are the best, and a lower validation loss on the way is only noise. */
export function keptRound(validationLosses: Float64Array, { mode }: Regimen): number {
  return mode === "online" ? validationLosses.length - 1 : validationLosses.indexOf(Math.min(...validationLosses));
}
