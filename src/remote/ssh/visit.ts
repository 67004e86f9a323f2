import { mkdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { writeSealed } from "../../engine/sealed-file.ts";
import type { Errand } from "../errand.ts";
import { type Kit, UNPACK_KIT } from "../kit.ts";
import { TRY_AGAIN } from "../target.ts";
import { orderFor, type WorkSettings } from "../work/order.ts";
import { Channel } from "./channel.ts";
import { failureOf, type Link, openShell } from "./link.ts";
import { type Parcel, parcelOf, type Reply, type Request } from "./messages.ts";

type LastWord = Extract<Reply, { type: "end" | "gone" }>;

const SAVING_MS = 20_000;

/** An errand on a machine that ssh reaches. The work there outlives any one connection. */
export class Visit {
  /** Whether the far side has answered, and so may be working. */
  hasBegun = false;
  private readonly errand: Errand;
  private readonly link: Link;
  private readonly kit: Kit;

  constructor(errand: Errand, link: Link, kit: Kit) {
    this.errand = errand;
    this.link = link;
    this.kit = kit;
  }

  /** Starts the work, or finds it under way, and follows it to its end. */
  async follow(settings: WorkSettings): Promise<void> {
    const { id, remaining, watcher } = this.errand;
    try {
      await this.install();
      await this.converse({ type: "work", id, order: orderFor(remaining, settings) }, watcher.signal);
    } catch (error) {
      if (watcher.signal.aborted && this.hasBegun) await this.stop();
      throw error;
    }
  }

  private async install(): Promise<void> {
    const { signal, note } = this.errand.watcher;
    const shell = openShell(this.link, UNPACK_KIT, signal);
    shell.stdin.end(this.kit.archive);
    createInterface({ input: shell.stdout }).on("line", (line) => {
      if (line.startsWith("rulepf: ")) note(line.slice("rulepf: ".length));
    });
    const result = await shell;
    if (result.failed) throw failureOf(this.link, result);
  }

  /** Over a new connection, since Ctrl-C reaches ssh as well. */
  private async stop(): Promise<void> {
    const { id, remaining, watcher } = this.errand;
    watcher.note("Stopping the work, and fetching what it has done");
    const request: Request = { type: "stop", id, keys: remaining.map(({ key }) => key) };
    await this.converse(request, AbortSignal.timeout(SAVING_MS)).catch(() =>
      watcher.note(`${this.link.destination} did not answer, so the work may not have stopped`),
    );
  }

  private async converse(request: Request, signal: AbortSignal): Promise<void> {
    const { home } = this.kit;
    const shell = openShell(this.link, `exec ${home}/node ${home}/dist/remote/ssh/far-side.js`, signal);
    const last = await this.hearOut(request, new Channel(shell.stdout, shell.stdin)).finally(() => shell.stdin.end());
    const result = await shell;
    if (!last) throw failureOf(this.link, result);
    if (request.type === "stop") return;
    if (last.type === "gone") {
      const cause = "It was killed, perhaps for using too much memory, or the machine shut down.";
      throw new Error(
        `The work on ${this.link.destination} stopped before its end. ${cause} ${TRY_AGAIN}${last.lastWords}`,
      );
    }
    if (last.error) throw new Error(last.error);
  }

  /** Returns the far side's last word, or nothing if the connection closed before it. */
  private async hearOut(request: Request, channel: Channel<Reply, Request>): Promise<LastWord | undefined> {
    await channel.send(request);
    for (let reply = await channel.receive(); reply; reply = await channel.receive()) {
      this.hasBegun = true;
      if (reply.type === "end") await channel.send({ type: "received" });
      if (reply.type === "end" || reply.type === "gone") return reply;
      await this.take(reply, request, channel);
    }
    return undefined;
  }

  private async take(
    reply: Exclude<Reply, LastWord>,
    request: Request,
    channel: Channel<Reply, Request>,
  ): Promise<void> {
    const { errand } = this;
    if (reply.type === "parcel") this.store(reply);
    else if (reply.type === "attached") errand.watcher.note("Going back to the work that this command started earlier");
    else if (reply.type === "lacks") {
      // The cache also holds other studies, which are none of the far side's business.
      const given = new Set(request.type === "work" ? request.order.given : []);
      for (const { key } of reply.items) {
        const kind = given.has(key) ? "result" : errand.awaited(key) && "checkpoint";
        await channel.send((kind && parcelOf(errand.cache, { key, kind })) ?? { type: "none" });
      }
    } else errand.record(reply);
  }

  private store({ key, kind, value }: Parcel): void {
    const { cache } = this.errand;
    const task = this.errand.awaited(key);
    if (!task) return;
    mkdirSync(cache.folder, { recursive: true });
    if (kind === "result") cache.write(task, value);
    else writeSealed(cache.file(task.key, "checkpoint"), value);
  }
}
