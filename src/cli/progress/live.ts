import { Listr, ListrLogger, type ListrTask, ProcessOutput } from "listr2";
import type { TaskEvent } from "../../engine/events.ts";
import { activityReader, type Display, type Watched } from "./display.ts";

/** More runs than this would not fit on a screen, and share one entry. */
const MOST_ENTRIES = 8;
const MOST_LINES = 4;

/** An entry for each run: how far it has come, and under it the tasks that are under way or have failed. */
export function liveList(runs: Watched[]): Display {
  const watched =
    runs.length > MOST_ENTRIES ? [{ name: `${runs.length} runs`, keys: runs.flatMap(({ keys }) => keys) }] : runs;
  const entries = watched.map((run) => new Entry(run));
  const list = new Listr(
    entries.map(({ listrTask }) => listrTask),
    {
      concurrent: true,
      exitOnError: false,
      forceTTY: true,
      registerSignalListeners: false,
      rendererOptions: {
        logger: new ListrLogger({ useIcons: true, processOutput: new ProcessOutput(process.stderr, process.stderr) }),
        collapseErrors: false,
        showErrorMessage: false,
        formatOutput: "wrap",
      },
    },
  );
  const finished = list.run();
  const activity = activityReader();
  return {
    show(event) {
      const line = event.status === "failed" ? `${event.title}: FAILED. ${event.message}` : activity(event);
      for (const entry of entries) entry.update(event, line);
    },
    note(text) {
      for (const entry of entries) entry.note(text);
    },
    async close() {
      for (const entry of entries) entry.end();
      await finished;
    },
  };
}

class Entry {
  readonly listrTask: ListrTask;
  private readonly name: string;
  private readonly keys: Set<string>;
  private readonly settled = new Map<string, TaskEvent["status"]>();
  private readonly tally = new Map<TaskEvent["status"], number>();
  private readonly lines = new Map<string, string>();
  private view?: { title: string; output: string };
  private finish = (): void => {};

  constructor({ name, keys }: Watched) {
    this.name = name;
    this.keys = new Set(keys);
    const ended = new Promise<void>((resolve) => {
      this.finish = resolve;
    });
    this.listrTask = {
      title: name,
      task: async (_, view) => {
        this.view = view;
        this.draw();
        await ended;
        if (this.count("failed") > 0) throw new Error("failed");
        if (!this.isDone()) view.skip(`${view.title} (stopped)`);
      },
    };
  }

  update({ key, status }: TaskEvent, line: string): void {
    if (!this.keys.has(key)) return;
    if (status !== "running" && status !== "waiting") {
      this.settled.set(key, status);
      this.tally.set(status, this.count(status) + 1);
    }
    if (this.settled.has(key) && status !== "failed") this.lines.delete(key);
    else this.lines.set(key, line);
    this.draw();
    // A failed entry stays open, so that its message can be read while the others carry on.
    if (this.isDone()) this.end();
  }

  note(text: string): void {
    this.lines.set("note", text);
    this.draw();
  }

  end(): void {
    this.finish();
  }

  private draw(): void {
    if (!this.view) return;
    const cached = this.count("cached");
    const done = `${this.count("ran") + cached} of ${this.keys.size} tasks done${cached ? `, ${cached} from the cache` : ""}`;
    this.view.title = this.keys.size > 1 ? `${this.name}: ${done}` : this.name;
    const hasFailed = ([key]: [string, string]): number => Number(this.settled.get(key) === "failed");
    const lines = [...this.lines].sort((one, other) => hasFailed(other) - hasFailed(one)).map(([, line]) => line);
    const more = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : [];
    this.view.output = [...lines.slice(0, MOST_LINES), ...more].join("\n") || " ";
  }

  private isDone(): boolean {
    return this.count("ran") + this.count("cached") === this.keys.size;
  }

  private count(status: TaskEvent["status"]): number {
    return this.tally.get(status) ?? 0;
  }
}
