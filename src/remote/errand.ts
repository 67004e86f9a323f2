import { digest } from "../common/digest.ts";
import { Cache } from "../engine/cache.ts";
import { succeeded } from "../engine/engine.ts";
import type { Outcome, TaskEvent } from "../engine/events.ts";
import { inOrder, type Task } from "../engine/task.ts";
import type { Choice } from "../networks/backends/choose.ts";
import type { Entry } from "./work/journal.ts";
import type { WorkSettings } from "./work/order.ts";

/** How a target talks to the user, and hears of Ctrl-C. */
export interface Watcher {
  signal: AbortSignal;
  onEvent(event: TaskEvent): void;
  note(text: string): void;
  /** What must not be missed, such as a job that still costs money. Shown at the end, which is then no success. */
  alarms: string[];
}

/** The tasks of one command that this machine's cache lacks, and what has become of them elsewhere. */
export class Errand {
  /** The same for the same command, however much of it is done, so that it finds its own work again. */
  readonly id: string;
  readonly runsFolder: string;
  readonly cache: Cache;
  readonly settings: WorkSettings;
  readonly watcher: Watcher;
  /** The tasks of each run. */
  readonly graphs: Task[][];
  readonly outcomes = new Map<string, Outcome>();
  machine?: Choice;
  private readonly sent: Map<string, Task>;
  private readonly unannounced: Task[];

  constructor(graphs: Task[][], runsFolder: string, settings: WorkSettings, watcher: Watcher) {
    const tasks = inOrder(graphs.flat());
    this.id = digest([tasks.map(({ key }) => key), settings.backend, settings.force]);
    this.runsFolder = runsFolder;
    this.cache = new Cache(runsFolder);
    this.settings = settings;
    this.watcher = watcher;
    this.graphs = graphs;
    this.sent = new Map(
      tasks.filter(({ key }) => settings.force || !this.cache.has(key)).map((task) => [task.key, task]),
    );
    this.unannounced = tasks.filter(({ key }) => !this.sent.has(key));
  }

  /** Each after those that it needs. */
  get remaining(): Task[] {
    return [...this.sent.values()].filter(({ key }) => this.awaited(key));
  }

  /** Undefined for a key that is not ours, or whose result is here. */
  awaited(key: string): Task | undefined {
    const outcome = this.outcomes.get(key);
    return outcome && succeeded(outcome) ? undefined : this.sent.get(key);
  }

  /** Takes in a line of a worker's journal. A task's result must be in the cache before its success is recorded. */
  record(entry: Entry): void {
    if (entry.type === "machine" && !this.machine) {
      this.machine = entry.machine;
      this.watcher.note(`Networks compute on ${entry.machine.backend} (${entry.machine.device}).`);
    }
    if (entry.type !== "task") return;
    for (const { key, title } of this.unannounced.splice(0)) this.watcher.onEvent({ key, title, status: "cached" });
    const { key, title: _, ...state } = entry.event;
    const task = this.awaited(key);
    if (!task) return;
    if (state.status !== "running" && state.status !== "waiting") this.outcomes.set(key, state);
    this.watcher.onEvent({ key, title: task.title, ...state });
  }

  /** For tasks whose worker is gone. The first that it left unfinished takes the blame, and the others are skipped. */
  abandon(tasks: Task[], message: string): void {
    for (const [index, { key, title }] of tasks.filter(({ key }) => !this.outcomes.has(key)).entries()) {
      const outcome: Outcome = index === 0 ? { status: "failed", message, isBadInput: false } : { status: "skipped" };
      this.record({ type: "task", event: { key, title, ...outcome } });
    }
  }
}
