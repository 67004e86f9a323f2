import type { TaskEvent } from "../../engine/events.ts";
import { Meter } from "./meter.ts";

/** A run, and the keys of its tasks. */
export interface Watched {
  name: string;
  keys: string[];
}

/** Shows progress on standard error. */
export interface Display {
  show(event: TaskEvent): void;
  /** Says what is happening apart from the tasks, such as waiting for a machine. */
  note(text: string): void;
  close(): Promise<void>;
}

/** Says what a task that is under way is doing. */
export function activityReader(): (event: TaskEvent) => string {
  const meters = new Map<string, Meter>();
  return (event) => {
    if (event.status === "waiting") return `${event.title}: waiting for another rulepf that is working on it`;
    if (event.status === "running" && event.isResumed) return `${event.title}: going on from where it was stopped`;
    if (event.status !== "running" || !event.progress) return event.title;
    const meter = meters.get(event.key) ?? new Meter();
    meters.set(event.key, meter);
    return `${event.title}: ${meter.describe(event.progress)}`;
  };
}
