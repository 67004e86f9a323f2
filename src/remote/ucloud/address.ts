import type { Job } from "./api.ts";

export interface Address {
  destination: string;
  port: string;
  /** Counts announcements. Each may come with a new host key. */
  update: number;
}

const ANNOUNCEMENT = /SSH: Connected! Available at: ssh (\w[\w.-]*@\w[\w.-]*) -p (\d+)/;

/** The last address that the job announced, unless it has stopped running since. */
export function addressOf({ status, updates = [] }: Job): Address | undefined {
  let address: Address | undefined;
  for (const [update, { state, status: text }] of updates.entries()) {
    if (state && state !== "RUNNING") address = undefined;
    const announced = text?.match(ANNOUNCEMENT);
    if (announced) address = { destination: announced[1], port: announced[2], update };
  }
  return status.state === "RUNNING" ? address : undefined;
}
