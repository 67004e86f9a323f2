import { messageOf } from "../../common/errors.ts";
import type { Watcher } from "../errand.ts";
import { polls } from "../poll.ts";
import { type Api, FINAL_STATES, NoAnswer } from "./api.ts";
import { NAME_PREFIX } from "./request.ts";

/** How long a job whose creation went unanswered may take to be listed. */
const LISTING_SECONDS = 10;
const STOPPING_SECONDS = 60;

/** The job of one command, which UCloud bills for until it is stopped. It is known by its name. */
export class Rental {
  private readonly api: Api;
  private readonly name: string;
  private readonly watcher: Watcher;
  private readonly ids = new Set<string>();
  /** Whether a job may exist whose id we were never told. */
  private isUnsure = false;

  constructor(api: Api, name: string, watcher: Watcher) {
    this.api = api;
    this.name = name;
    this.watcher = watcher;
  }

  /** The job that this command left running earlier, if there is one. */
  async resume(): Promise<string | undefined> {
    for (const { id, specification } of await this.api.liveJobs()) {
      if (specification.name === this.name) this.ids.add(id);
      else if (specification.name?.startsWith(NAME_PREFIX)) {
        this.watcher.note(
          `Job ${id}, of another rulepf command, is also running. Stop it on UCloud if nobody needs it.`,
        );
      }
    }
    return [...this.ids][0];
  }

  async start(request: object, triesLeft = 1): Promise<string> {
    this.watcher.signal.throwIfAborted();
    try {
      const id = await this.api.create(request);
      this.ids.add(id);
      return id;
    } catch (error) {
      if (!(error instanceof NoAnswer)) throw error;
      this.isUnsure = true;
      for await (const seconds of polls()) {
        await this.findByName();
        if (this.ids.size > 0) return [...this.ids][0];
        if (seconds > LISTING_SECONDS) break;
      }
      if (triesLeft === 0) throw error;
      return this.start(request, triesLeft - 1);
    }
  }

  /** Never throws, so that it hides no other error. */
  async stop(): Promise<void> {
    if (this.isUnsure) await this.findByName().catch((error) => this.raiseAlarm(this.name, error));
    await Promise.all([...this.ids].map((id) => this.stopJob(id).catch((error) => this.raiseAlarm(id, error))));
  }

  private async findByName(): Promise<void> {
    for (const job of await this.api.liveJobs()) if (job.specification.name === this.name) this.ids.add(job.id);
  }

  private async stopJob(id: string): Promise<void> {
    // Refusing to stop a job that has just ended is no failure, so only its state counts.
    const refusal = await this.api.terminate(id).catch((error: unknown) => error);
    for await (const seconds of polls()) {
      const { state } = (await this.api.retrieve(id)).status;
      if (FINAL_STATES.includes(state)) return this.watcher.note(`UCloud job ${id} has stopped`);
      if (refusal || seconds > STOPPING_SECONDS) throw refusal ?? new Error(`Its state is still ${state}.`);
    }
  }

  private raiseAlarm(job: string, error: unknown): void {
    this.watcher.alarms.push(
      `UCLOUD JOB ${job} COULD NOT BE STOPPED AND MAY STILL BE COSTING MONEY.\n` +
        `Stop it in UCloud's list of runs, or run the same command again, which stops it when done.\n${messageOf(error)}`,
    );
  }
}
