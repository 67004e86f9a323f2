// The far end of a connection. It sees that a worker is running, and relays what that does for as long as it is heard.
import { spawn } from "node:child_process";
import { existsSync, mkdirSync, openSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Cache } from "../../engine/cache.ts";
import { withLock } from "../../engine/lock.ts";
import { writeSealed } from "../../engine/sealed-file.ts";
import { Desk, desksFolder, WORKER } from "../work/desk.ts";
import type { Order } from "../work/order.ts";
import { Channel } from "./channel.ts";
import { type Item, parcelOf, type Reply, type Request } from "./messages.ts";

const RELAY_MS = 200;
/** Checkpoints come home on a timer, since a job that expires gives no time to fetch them. */
const CHECKPOINT_MS = 5000;

const runsFolder = resolve("runs");
const cache = new Cache(runsFolder);
const channel = new Channel<Request, Reply>(process.stdin, process.stdout);
process.stdout.on("error", () => process.exit(1));

const request = await channel.receive();
if (request?.type === "work") {
  const desk = new Desk(desksFolder(runsFolder, request.id));
  for (const folder of [cache.folder, dirname(desk.path)]) mkdirSync(folder, { recursive: true });
  await withLock(desk.path, () => attachOrStart(desk, request.order));
  await relay(desk, keysOf(request.order));
} else if (request?.type === "stop") {
  const desk = new Desk(desksFolder(runsFolder, request.id));
  desk.askToStop();
  await relay(desk, request.keys);
}
process.exit();

async function attachOrStart(desk: Desk, order: Order): Promise<void> {
  const journal = desk.journal();
  journal.news();
  const isThere = journal.hasEnded ? keysOf(order).every((key) => cache.has(key)) : await desk.showsLife();
  if (isThere) return channel.send({ type: "attached" });

  await obtain(lackedBy(order));
  desk.place(order);
  const log = openSync(desk.log, "a");
  const worker = spawn(process.execPath, [WORKER, runsFolder, desk.path], {
    detached: true,
    stdio: ["ignore", log, log],
  });
  desk.signIn(worker.pid as number);
}

function lackedBy(order: Order): Item[] {
  const isBegun = (key: string): boolean => existsSync(cache.file(key, "checkpoint")) || cache.has(key);
  return [
    ...order.given.filter((key) => !cache.has(key)).map((key): Item => ({ key, kind: "result" })),
    ...keysOf(order).flatMap((key): Item[] => (order.force || isBegun(key) ? [] : [{ key, kind: "checkpoint" }])),
  ];
}

async function obtain(items: Item[]): Promise<void> {
  await channel.send({ type: "lacks", items });
  for (const { key, kind } of items) {
    const answer = await channel.receive();
    if (!answer) process.exit(1);
    if (answer.type === "parcel") writeSealed(cache.file(key, kind), answer.value);
  }
}

async function relay(desk: Desk, keys: string[]): Promise<void> {
  const receipt = channel.receive().then((message) => message ?? process.exit(1));
  const wanted = new Set(keys);
  const journal = desk.journal();
  const sendCheckpoints = checkpointSender(keys);
  for (let due = 0; ; await sleep(RELAY_MS)) {
    // Asked before reading, so that a worker's last entries are never missed.
    const isGone = !desk.isStaffed();
    for (const entry of journal.news()) {
      const hasResult = entry.type === "task" && (entry.event.status === "ran" || entry.event.status === "cached");
      if (hasResult && !(wanted.has(entry.event.key) && (await send({ key: entry.event.key, kind: "result" }))))
        continue;
      await channel.send(entry);
    }
    // A relay to a sleeping laptop may linger, and must leave the journal for the one that takes over.
    if (journal.hasEnded) return receipt.then(() => desk.clear());
    if (isGone || Date.now() > due) {
      await sendCheckpoints();
      due = Date.now() + CHECKPOINT_MS;
    }
    if (isGone) return channel.send({ type: "gone", lastWords: desk.lastWords() });
  }
}

/** Each call sends those that have changed since the last. */
function checkpointSender(keys: string[]): () => Promise<void> {
  const sent = new Map<string, number>();
  return async () => {
    for (const key of keys) {
      const changed = statSync(cache.file(key, "checkpoint"), { throwIfNoEntry: false })?.mtimeMs;
      if (changed && changed !== sent.get(key) && (await send({ key, kind: "checkpoint" }))) sent.set(key, changed);
    }
  };
}

async function send(item: Item): Promise<boolean> {
  const parcel = parcelOf(cache, item);
  if (parcel) await channel.send(parcel);
  return parcel !== undefined;
}

function keysOf({ tasks }: Order): string[] {
  return tasks.map(({ key }) => key);
}
