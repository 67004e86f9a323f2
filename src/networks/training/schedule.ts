import type { Regimen } from "./settings.ts";

const ONLINE_ROUNDS = 40;
const WARM_UP_SHARE = 0.03;

/** How training divides into rounds, steps and shards. None of it depends on the number of threads. */
export class Schedule {
  readonly steps: number;
  /** The loss is recorded after each round. Offline, a round is an epoch. */
  readonly rounds: number;
  /** The parts of a batch, whose gradients are found separately and added in order. */
  readonly shards: number;
  readonly regimen: Regimen;

  constructor(regimen: Regimen, shardSize: number) {
    const stepsInPass = Math.floor(regimen.simulations / regimen.batch_size);
    this.regimen = regimen;
    this.steps = stepsInPass * (regimen.epochs ?? 1);
    this.rounds = regimen.epochs ?? Math.min(ONLINE_ROUNDS, this.steps);
    this.shards = Math.ceil(regimen.batch_size / shardSize);
  }

  /** The round that a step belongs to. Both count from 0. */
  roundOf(step: number): number {
    return Math.floor((step * this.rounds) / this.steps);
  }

  firstStepOf(round: number): number {
    return Math.ceil((round * this.steps) / this.rounds);
  }

  /** Where a shard begins in its batch. */
  firstRowOf(shard: number): number {
    return Math.floor((shard * this.regimen.batch_size) / this.shards);
  }

  /** A short linear rise, then a fall to zero. */
  learningRate(step: number): number {
    const rise = Math.min(1, (step + 1) / (WARM_UP_SHARE * this.steps));
    const gone = step / this.steps;
    const fall = this.regimen.optimizer === "adam" ? 0.5 * (1 + Math.cos(Math.PI * gone)) : 1 - gone;
    return this.regimen.learning_rate * rise * fall;
  }
}
