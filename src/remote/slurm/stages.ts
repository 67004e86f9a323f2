import { chunksOf, groupBy } from "../../common/lists.ts";
import type { Task } from "../../engine/task.ts";

/** One job array. Each share of tasks is an element of it. */
export interface Stage {
  shares: Task[][];
  /** The indices of the earlier stages that it needs. */
  after: number[];
}

/** Slurm's default MaxArraySize allows this many. */
const LARGEST_ARRAY = 1000;

/**
 * Tasks that the same runs need make one share, since most take less time than a job takes to start. So a sweep becomes
 * a job for what all its cells have in common, and then an array with an element for each cell.
 * `tasks` are those to run, each after its needs, and `graphs` all the tasks of each run.
 */
export function stagesOf(tasks: Task[], graphs: Task[][]): Stage[] {
  const uses = graphs.flatMap((graph, run) => graph.map(({ key }) => ({ key, run })));
  const users = groupBy(uses, ({ key }) => key);
  const runsOf = ({ key }: Task): number[] => users.get(key)?.map(({ run }) => run) ?? [];
  // Whatever a task needs is needed by at least its own runs, so this puts every share after those that it needs.
  const shares = [...groupBy(tasks, (task) => runsOf(task).join()).values()].sort(
    ([a], [b]) => runsOf(b).length - runsOf(a).length,
  );

  const depths = new Map<string, number>();
  for (const share of shares) {
    const depth = 1 + Math.max(-1, ...found(share, depths));
    for (const { key } of share) depths.set(key, depth);
  }
  const levels = [...groupBy(shares, ([{ key }]) => depths.get(key) as number)].sort(([a], [b]) => a - b);

  const stageOf = new Map<string, number>();
  return levels
    .flatMap(([, level]) => chunksOf(level, LARGEST_ARRAY))
    .map((array, stage) => {
      const after = found(array.flat(), stageOf);
      for (const { key } of array.flat()) stageOf.set(key, stage);
      return { shares: array, after };
    });
}

/** The distinct numbers that the tasks' needs have been given so far. */
function found(tasks: Task[], numbers: Map<string, number>): number[] {
  return [...new Set(tasks.flatMap(({ needs }) => Object.values(needs).flatMap(({ key }) => numbers.get(key) ?? [])))];
}
