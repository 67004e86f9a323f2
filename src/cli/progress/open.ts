import type { Display, Watched } from "./display.ts";
import { plainLines } from "./plain.ts";

/** A live task list on a terminal, and plain lines elsewhere. */
export async function openDisplay(runs: Watched[]): Promise<Display> {
  const isLive = process.stderr.isTTY && process.env.TERM !== "dumb";
  return isLive ? (await import("./live.ts")).liveList(runs) : plainLines(runs);
}
