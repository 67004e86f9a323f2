import { appendFileSync, closeSync, existsSync, fstatSync, openSync, readSync } from "node:fs";
import type { TaskEvent } from "../../engine/events.ts";
import type { Choice } from "../../networks/backends/choose.ts";

export type Entry =
  | { type: "machine"; machine: Choice }
  | { type: "task"; event: TaskEvent }
  /** Work is over only when it says so here. The state of its process or job proves nothing. */
  | { type: "end"; error?: string };

/** What a worker has done, as lines of JSON, for whoever is watching now or comes back later. */
export class Journal {
  /** Whether `news` has come to the last entry. */
  hasEnded = false;
  private readonly file: string;
  private offset = 0;

  constructor(file: string) {
    this.file = file;
  }

  append(entry: Entry): void {
    appendFileSync(this.file, `${JSON.stringify(entry)}\n`);
  }

  /** What was written since the last call, with only the latest entry for each task. */
  news(): Entry[] {
    const latest = new Map<string, Entry>();
    for (const line of this.newLines()) {
      const entry: Entry = JSON.parse(line);
      latest.set(entry.type === "task" ? entry.event.key : entry.type, entry);
    }
    this.hasEnded ||= latest.has("end");
    return [...latest.values()];
  }

  private newLines(): string[] {
    if (!existsSync(this.file)) return [];
    const handle = openSync(this.file, "r");
    const bytes = Buffer.alloc(Math.max(0, fstatSync(handle).size - this.offset));
    readSync(handle, bytes, { position: this.offset });
    closeSync(handle);
    const whole = bytes.lastIndexOf("\n") + 1;
    this.offset += whole;
    return bytes.toString("utf8", 0, whole).split("\n").slice(0, -1);
  }
}
