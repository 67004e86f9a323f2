import type { Progress } from "./job.ts";

/** How a task ended. A skipped one needed a task that failed. */
export type Outcome =
  | { status: "cached" }
  | { status: "ran"; seconds: number }
  /** `isBadInput` says that the spec, data or command line is at fault. */
  | { status: "failed"; message: string; isBadInput: boolean }
  | { status: "skipped" };

export type TaskState =
  | Outcome
  /** Another process holds the task's lock. */
  | { status: "waiting" }
  /** `isResumed` comes with the first event of a task that has a checkpoint. */
  | { status: "running"; progress?: Progress; isResumed?: boolean };

/** Plain data, so that it can be shown here or sent from another machine. */
export type TaskEvent = { key: string; title: string } & TaskState;
