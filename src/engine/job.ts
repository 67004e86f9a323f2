export interface Progress {
  done: number;
  total: number;
  /** What is being counted, in the plural. */
  unit: string;
  /** Such as "loss 1.23". */
  note?: string;
}

/** Where a long task keeps its state, so that the next run can go on from there. Removed when the task ends. */
export interface Checkpoint {
  load<State>(): State | undefined;
  save(state: unknown): void;
}

/** Available on any thread. */
export interface WorkContext {
  /** The `--backend` asked for. It is no part of any cache key. */
  backend: string;
  checkpoint: Checkpoint;
  progress(progress: Progress): void;
}

export interface JobContext extends WorkContext {
  /** How many routines can run at once. Results must not depend on it. */
  threads: number;
  /** Runs a routine on the next free worker. */
  offload<Input, Output>(routine: Routine<Input, Output>, input: Input): Promise<Output>;
  /**
   * Runs a routine on every input, on all workers. Outputs keep the inputs' order. With `counted` it reports progress
   * in `unit`s, and the job's first such call takes over `checkpoint`, to resume from the inputs that were left.
   */
  map<Input, Output>(routine: Routine<Input, Output>, inputs: Input[], counted?: Counted): Promise<Output[]>;
}

export type Counted = Pick<Progress, "total" | "unit">;

/** A kind of cached task. `run` is on the main thread, so it only coordinates, and offloads the computing. */
export interface Job<Input, Output> {
  /** The `import.meta.url` of the module that defines it. That module and all it imports are part of the key. */
  module: string;
  name: string;
  run(input: Input, context: JobContext): Promise<Output>;
}

/** A function that runs on a worker. Its input and output are structured-cloned. */
export interface Routine<Input, Output> {
  module: string;
  name: string;
  run(input: Input, context: WorkContext): Output | Promise<Output>;
}

const jobs = new Map<string, Job<never, unknown>>();
const routines = new Map<string, Routine<never, unknown>>();

/** Call at the top level of `module`: another machine finds the job by importing it. */
export function defineJob<Input, Output>(
  module: string,
  name: string,
  run: Job<Input, Output>["run"],
): Job<Input, Output> {
  const job = { module, name, run };
  jobs.set(`${module}#${name}`, job);
  return job;
}

/** Call at the top level of `module`: a worker finds the routine by importing it. */
export function defineRoutine<Input, Output>(
  module: string,
  name: string,
  run: Routine<Input, Output>["run"],
): Routine<Input, Output> {
  const routine = { module, name, run };
  routines.set(`${module}#${name}`, routine);
  return routine;
}

/** A job that is one routine on one worker. */
export function defineWorkerJob<Input, Output>(
  module: string,
  name: string,
  run: Routine<Input, Output>["run"],
): Job<Input, Output> {
  const routine = defineRoutine(module, name, run);
  return defineJob(module, name, (input, context) => context.offload(routine, input));
}

export function findJob(module: string, name: string): Promise<Job<unknown, unknown>> {
  return find(jobs, module, name);
}

export function findRoutine(module: string, name: string): Promise<Routine<unknown, unknown>> {
  return find(routines, module, name);
}

async function find<Found>(defined: Map<string, Found>, module: string, name: string): Promise<Found> {
  await import(module);
  const found = defined.get(`${module}#${name}`);
  if (!found) throw new Error(`${module} defines nothing named ${name}.`);
  return found;
}
