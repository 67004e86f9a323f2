// Carries out the order on a desk with the usual engine, and only fills the cache. Nobody need be watching.
import { availableParallelism } from "node:os";
import { explain } from "../../common/errors.ts";
import { Cache } from "../../engine/cache.ts";
import { Engine } from "../../engine/engine.ts";
import type { Outcome, TaskEvent } from "../../engine/events.ts";
import { whileReserved } from "../../engine/reservation.ts";
import { chooseBackend, tryBackend } from "../../networks/backends/choose.ts";
import { backendNamed } from "../../networks/backends/list.ts";
import { Desk } from "./desk.ts";
import { type Order, tasksOf } from "./order.ts";

const HEARTBEAT_MS = 1000;

const [runsFolder, deskPath] = process.argv.slice(2);
const desk = new Desk(deskPath);
const journal = desk.journal();

const heartbeat = setInterval(() => (desk.isAskedToStop() ? process.exit(1) : desk.signIn(process.pid)), HEARTBEAT_MS);
const error = await carryOut(desk.order()).then(() => undefined, explain);
clearInterval(heartbeat);
journal.append({ type: "end", error });

async function carryOut(order: Order): Promise<void> {
  const { threads = availableParallelism(), force, given, withoutGpu } = order;
  const machine = await chooseBackend(order.backend);
  if (withoutGpu && !(await usesGpu(machine.backend))) throw new Error(withoutGpu);
  journal.append({ type: "machine", machine });

  const cache = new Cache(runsFolder);
  const settled = new Map(
    given.map((key): [string, Outcome] => [key, { status: cache.has(key) ? "cached" : "skipped" }]),
  );
  const onEvent = (event: TaskEvent): void => journal.append({ type: "task", event });
  const tasks = await tasksOf(order);
  const engine = new Engine({ cache, threads, backend: machine.backend, force, settled, onEvent });
  const keys = [...given, ...tasks.map(({ key }) => key)];
  await whileReserved(cache, keys, () => Promise.all(tasks.map((task) => engine.settle(task))));
  await engine.close();
}

async function usesGpu(backend: string): Promise<boolean> {
  const trial = await tryBackend(backendNamed(backend));
  return "device" in trial && trial.device.isGpu;
}
