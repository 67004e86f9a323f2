import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { explain, InputError } from "../common/errors.ts";
import type { Cache } from "./cache.ts";
import type { Outcome, TaskEvent, TaskState } from "./events.ts";
import { LOCK_POLL_MS } from "./lock.ts";
import { type Lazy, type Task, withResults } from "./task.ts";
import { type WorkerOptions, Workers } from "./workers.ts";

export interface EngineOptions extends WorkerOptions {
  cache: Cache;
  /** Run every task, cached or not. */
  force?: boolean;
  /** By key, how tasks ended that another machine has dealt with. They are neither run nor reported again. */
  settled?: ReadonlyMap<string, Outcome>;
  onEvent(event: TaskEvent): void;
}

/**
 * Brings tasks into the cache. A task is:
 * 1. skipped if a task that it needs failed;
 * 2. cached if the cache holds a whole result under its key, perhaps after waiting for another process to write it;
 * 3. otherwise run, from its checkpoint if it has one.
 */
export class Engine {
  private readonly options: EngineOptions;
  private readonly workers: Workers;
  private readonly queue: PQueue;
  private readonly outcomes = new Map<string, Promise<Outcome>>();

  constructor(options: EngineOptions) {
    this.options = options;
    this.workers = new Workers(options);
    // A few more jobs than threads keeps workers fed while the main thread reads and writes results.
    this.queue = new PQueue({ concurrency: options.threads + 2 });
    for (const [key, outcome] of options.settled ?? []) this.outcomes.set(key, Promise.resolve(outcome));
  }

  /** Never rejects: a failure is an outcome, and other tasks carry on. */
  settle(task: Task): Promise<Outcome> {
    let outcome = this.outcomes.get(task.key);
    if (!outcome) {
      const needs = Object.values(task.needs).map((need) => this.settle(need));
      // Earlier tasks go first, so that a sweep finishes its cells one after another.
      outcome = this.settleAfter(needs, task, -this.outcomes.size);
      this.outcomes.set(task.key, outcome);
    }
    return outcome;
  }

  /** Replaces the tasks in a value, which must have settled well, by their results. */
  valueOf<Value>(lazy: Lazy<Value>): Value {
    const results = new Map<string, unknown>();
    return withResults(lazy, (task) => {
      if (!results.has(task.key)) results.set(task.key, this.options.cache.read(task));
      return results.get(task.key);
    });
  }

  close(): Promise<void> {
    return this.workers.close();
  }

  private async settleAfter(needs: Promise<Outcome>[], task: Task, priority: number): Promise<Outcome> {
    const isReady = (await Promise.all(needs)).every(succeeded);
    const outcome = await this.reach(task, isReady, priority).catch(failedBy);
    this.emit(task, outcome);
    return outcome;
  }

  private async reach(task: Task, isReady: boolean, priority: number): Promise<Outcome> {
    if (!isReady) return { status: "skipped" };
    if (this.isCached(task)) return { status: "cached" };
    for (let attempt = 0; ; attempt++) {
      const outcome = await this.queue.add(() => this.runUnlessLocked(task), { priority });
      if (outcome) return outcome;
      if (attempt === 0) this.emit(task, { status: "waiting" });
      await sleep(LOCK_POLL_MS);
    }
  }

  private async runUnlessLocked(task: Task): Promise<Outcome | undefined> {
    const { cache, force } = this.options;
    const release = await cache.tryLock(task.key);
    if (!release) return undefined;
    try {
      if (this.isCached(task)) return { status: "cached" };
      if (force) cache.dropCheckpoint(task.key);
      this.emit(task, { status: "running", isResumed: cache.has(task.key, "checkpoint") });
      const began = performance.now();
      const context = this.workers.context(
        (progress) => this.emit(task, { status: "running", progress }),
        cache.file(task.key, "checkpoint"),
      );
      cache.write(task, await task.job.run(this.valueOf(task.input), context));
      return { status: "ran", seconds: Math.round(performance.now() - began) / 1000 };
    } finally {
      await release();
    }
  }

  private isCached({ key }: Task): boolean {
    return !this.options.force && this.options.cache.has(key);
  }

  private emit({ key, title }: Task, state: TaskState): void {
    this.options.onEvent({ key, title, ...state });
  }
}

export function succeeded({ status }: Outcome): boolean {
  return status === "cached" || status === "ran";
}

export function failedBy(error: unknown): Outcome & { status: "failed" } {
  return { status: "failed", message: explain(error), isBadInput: error instanceof InputError };
}
