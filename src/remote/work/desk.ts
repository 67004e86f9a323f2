import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeWhole } from "../../common/write-whole.ts";
import { fromBytes, toBytes } from "../../engine/bytes.ts";
import { polls } from "../poll.ts";
import { Journal } from "./journal.ts";
import type { Order } from "./order.ts";

/** Run as `node WORKER RUNS_FOLDER DESK`. */
export const WORKER = fileURLToPath(new URL("./main.js", import.meta.url));

/** Longer than a busy main thread keeps a worker from signing in. */
const SILENCE_MS = 45_000;
const HEARTBEAT_WAIT_SECONDS = 10;
const LOG_LINES = 12;

/** The folder in which one worker finds its order and leaves its journal. */
export class Desk {
  readonly path: string;
  readonly log: string;

  constructor(path: string) {
    this.path = path;
    this.log = join(path, "log");
  }

  /** Only the owner may look in: an order holds participants' responses. */
  place(order: Order): void {
    this.clear();
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    writeFileSync(this.file("order"), toBytes(order));
  }

  order(): Order {
    return fromBytes(readFileSync(this.file("order")));
  }

  /** Read from its start. */
  journal(): Journal {
    return new Journal(this.file("journal"));
  }

  signIn(pid: number): void {
    writeWhole(this.file("worker"), JSON.stringify({ host: hostname(), pid }));
  }

  /** A process id alone would not do: it may be another machine's, or have gone to another program. */
  isStaffed(): boolean {
    try {
      const { host, pid } = JSON.parse(readFileSync(this.file("worker"), "utf8"));
      const isRecent = Date.now() - statSync(this.file("worker")).mtimeMs < SILENCE_MS;
      return isRecent && (host !== hostname() || process.kill(pid, 0));
    } catch {
      return false;
    }
  }

  /** Surer than `isStaffed`, since it waits for a heartbeat: the worker's machine may have expired a moment ago. */
  async showsLife(): Promise<boolean> {
    const lastBeat = (): number | undefined => statSync(this.file("worker"), { throwIfNoEntry: false })?.mtimeMs;
    const before = lastBeat();
    for await (const seconds of polls()) {
      if (!this.isStaffed() || seconds > HEARTBEAT_WAIT_SECONDS) break;
      if (lastBeat() !== before) return true;
    }
    return false;
  }

  askToStop(): void {
    if (existsSync(this.path)) writeFileSync(this.file("stop"), "");
  }

  isAskedToStop(): boolean {
    return existsSync(this.file("stop"));
  }

  /** The end of what the worker printed, as a further paragraph. */
  lastWords(): string {
    const text = existsSync(this.log) ? readFileSync(this.log, "utf8").trim() : "";
    return text && `\n${text.split("\n").slice(-LOG_LINES).join("\n")}`;
  }

  clear(): void {
    rmSync(this.path, { recursive: true, force: true });
  }

  private file(name: "order" | "journal" | "worker" | "stop"): string {
    return join(this.path, name);
  }
}

export function desksFolder(runsFolder: string, id: string): string {
  return join(runsFolder, ".work", id);
}
