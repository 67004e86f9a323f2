import type { Schedule } from "./schedule.ts";

/** All that a checkpoint holds. */
export interface Snapshot {
  step: number;
  weights: Float32Array;
  /** The weights that training will hand back. */
  kept: Float32Array;
  optimiser: Float32Array;
  /** For each round: the training loss, summed so far, and the validation loss. */
  lossTotals: Float64Array;
  validationLosses: Float64Array;
}

/** The shared memory through which a team of threads trains one network. */
export interface Board extends Omit<Snapshot, "step"> {
  counters: Int32Array;
  /** A slot for each shard of the current step. */
  gradients: Float32Array[];
  losses: Float64Array;
  /** When the last checkpoint was saved, by `Date.now()`. */
  savedAt: Float64Array;
}

const [NEXT_TICKET, STEPS_DONE, SHARDS_DONE, STOPPED] = [0, 1, 2, 3];
/** Waits end this often, so that a stopped team or a terminated thread is noticed. */
const WAIT_MS = 100;

export function createBoard(weights: Float32Array, optimiserSize: number, schedule: Schedule, saved?: Snapshot): Board {
  const board: Board = {
    weights: sharedFloats(weights.length),
    kept: sharedFloats(weights.length),
    optimiser: sharedFloats(optimiserSize),
    lossTotals: sharedDoubles(schedule.rounds),
    validationLosses: sharedDoubles(schedule.rounds),
    counters: new Int32Array(new SharedArrayBuffer(16)),
    gradients: Array.from({ length: schedule.shards }, () => sharedFloats(weights.length)),
    losses: sharedDoubles(schedule.shards),
    savedAt: sharedDoubles(1).fill(Date.now()),
  };
  board.weights.set(weights);
  if (saved) {
    const { step, ...arrays } = saved;
    for (const name of Object.keys(arrays) as (keyof typeof arrays)[]) board[name].set(arrays[name]);
    board.counters.set([step * schedule.shards, step]);
  }
  return board;
}

/** Copies, since shared memory cannot be serialised. */
export function snapshotOf(board: Board, step: number): Snapshot {
  return {
    step,
    weights: board.weights.slice(),
    kept: board.kept.slice(),
    optimiser: board.optimiser.slice(),
    lossTotals: board.lossTotals.slice(),
    validationLosses: board.validationLosses.slice(),
  };
}

/** Tickets number the shards of all steps in order. Each goes to one member. */
export function takeTicket({ counters }: Board): number {
  return Atomics.add(counters, NEXT_TICKET, 1);
}

export function stepsDone({ counters }: Board): number {
  return Atomics.load(counters, STEPS_DONE);
}

/** Blocks until the weights are those that `step` starts from. False if training stopped first. */
export function awaitStep(board: Board, step: number): boolean {
  for (let done = stepsDone(board); done < step && !isStopped(board); done = stepsDone(board)) {
    Atomics.wait(board.counters, STEPS_DONE, done, WAIT_MS);
  }
  return !isStopped(board);
}

/** True for the member that hands in a step's last shard, who must then update the weights and call `finishStep`. */
export function handIn({ counters, gradients }: Board): boolean {
  return Atomics.add(counters, SHARDS_DONE, 1) === gradients.length - 1;
}

export function finishStep({ counters }: Board): void {
  Atomics.store(counters, SHARDS_DONE, 0);
  Atomics.add(counters, STEPS_DONE, 1);
  Atomics.notify(counters, STEPS_DONE);
}

export function stop({ counters }: Board): void {
  Atomics.store(counters, STOPPED, 1);
  Atomics.notify(counters, STEPS_DONE);
}

export function isStopped({ counters }: Board): boolean {
  return Atomics.load(counters, STOPPED) === 1;
}

export function sharedFloats(length: number): Float32Array {
  return new Float32Array(new SharedArrayBuffer(4 * length));
}

function sharedDoubles(length: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(8 * length));
}
