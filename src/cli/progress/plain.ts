import { activityReader, type Display, type Watched } from "./display.ts";
import { duration } from "./meter.ts";

const QUIET_MS = 5000;

/** A line for each task that ends, and one every few seconds for a long task. Suits logs. */
export function plainLines(runs: Watched[]): Display {
  const activity = activityReader();
  const lastSaid = new Map<string, number>();
  const owners = new Map(runs.toReversed().flatMap(({ name, keys }) => keys.map((key) => [key, name])));
  return {
    show(event) {
      const say = (line: string): void => console.error(runs.length > 1 ? `[${owners.get(event.key)}] ${line}` : line);
      if (event.status === "ran") say(`${event.title}: done in ${duration(event.seconds)}`);
      if (event.status === "failed") say(`${event.title}: FAILED. ${event.message}`);
      if (event.status === "waiting" || (event.status === "running" && event.isResumed)) say(activity(event));
      if (event.status !== "running") return;
      const line = activity(event);
      const now = performance.now();
      const isDue = now - (lastSaid.get(event.key) ?? now) > QUIET_MS;
      if (isDue) say(line);
      if (isDue || !lastSaid.has(event.key)) lastSaid.set(event.key, now);
    },
    note: (text) => console.error(text),
    close: async () => {},
  };
}
