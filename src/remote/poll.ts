import { setTimeout as sleep } from "node:timers/promises";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;

/** Yields the seconds that have passed: at once, and then after ever longer pauses. Throws when `signal` aborts. */
export async function* polls(signal?: AbortSignal): AsyncGenerator<number, never> {
  const began = performance.now();
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(1.5 * pause, LONGEST_PAUSE_MS)) {
    signal?.throwIfAborted();
    yield (performance.now() - began) / 1000;
    await sleep(pause, undefined, { signal });
  }
}
