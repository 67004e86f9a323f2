import { setTimeout as sleep } from "node:timers/promises";
import { succeeded } from "../../engine/engine.ts";
import type { Errand } from "../errand.ts";
import { polls } from "../poll.ts";
import { TRY_AGAIN } from "../target.ts";
import { Desk } from "../work/desk.ts";
import { isLive, statesOf } from "./commands.ts";
import type { Element } from "./submission.ts";

const JOURNAL_MS = 500;
const LONGEST_QUEUE_PAUSE_MS = 30_000;
const DISK_SECONDS = 90;
const ADVICE: Record<string, string> = {
  TIMEOUT: "Give it longer with --hours.",
  OUT_OF_MEMORY: "Give it more with --sbatch=--mem=8G.",
  FAILED: "Check that the nodes can see this folder, rulepf and Node.",
};

/** Reads the elements' journals until each has ended, or Slurm has given up on it. */
export async function watch(errand: Errand, name: string, elements: Element[]): Promise<void> {
  const open = new Map(elements.map((element) => [element, new Desk(element.path).journal()]));
  const began = Date.now();
  let due = began;
  /** An element is given up at the second look, since its journal may be slow to cross a shared disk. */
  const seenEnded = new Map<Element, string | undefined>();

  const close = (element: Element, message: string): void => {
    errand.abandon(
      element.keys.flatMap((key) => errand.awaited(key) ?? []),
      message,
    );
    open.delete(element);
  };

  while (open.size > 0) {
    await sleep(JOURNAL_MS, undefined, { signal: errand.watcher.signal });
    // A controller that does not answer is no reason to give up on its jobs.
    const states = Date.now() >= due ? await statesOf(name).catch(() => null) : undefined;
    if (states !== undefined) due = Date.now() + Math.min(1000 + (Date.now() - began) / 10, LONGEST_QUEUE_PAUSE_MS);
    for (const [element, journal] of open) {
      for (const entry of journal.news()) {
        errand.record(entry);
        if (entry.type === "end") close(element, entry.error ?? "");
      }
      if (!states || journal.hasEnded || isLive(states.get(element.id))) continue;
      if (seenEnded.has(element)) close(element, obituary(element, seenEnded.get(element)));
      else seenEnded.set(element, states.get(element.id));
    }
  }
  await awaitResults(errand);
}

/** A shared disk can take a minute to show here what another node wrote. */
async function awaitResults({ outcomes, cache, watcher }: Errand): Promise<void> {
  const keys = [...outcomes].flatMap(([key, outcome]) => (succeeded(outcome) ? [key] : []));
  for await (const seconds of polls(watcher.signal)) if (cache.holdsAll(keys) || seconds > DISK_SECONDS) return;
}

function obituary({ id, path }: Element, state = "unknown"): string {
  const sentences = [`Slurm job ${id} ended before its work did, in the state ${state}.`, ADVICE[state], TRY_AGAIN];
  return sentences.filter(Boolean).join(" ") + new Desk(path).lastWords();
}
