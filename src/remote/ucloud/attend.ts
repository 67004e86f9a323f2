import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { countOf } from "../../common/words.ts";
import type { Watcher } from "../errand.ts";
import { polls } from "../poll.ts";
import { type Link, LinkError } from "../ssh/link.ts";
import type { Visit } from "../ssh/visit.ts";
import { TRY_AGAIN } from "../target.ts";
import type { WorkSettings } from "../work/order.ts";
import { addressOf } from "./address.ts";
import type { Api } from "./api.ts";

export interface Attendance {
  api: Api;
  id: string;
  watcher: Watcher;
  queueMinutes: number;
  settings: WorkSettings;
  visit(link: Omit<Link, "folder">): Visit;
}

/** How long a running job, which is being paid for, may stay out of reach. */
const UNREACHABLE_SECONDS = 180;
const KEY_ADVICE =
  "Upload your public key (such as ~/.ssh/id_ed25519.pub; ssh-keygen makes one) on UCloud under Resources, SSH keys.";
const ENDINGS: Record<string, string> = {
  EXPIRED: "ran out of time (--hours sets how long a job may last)",
  SUCCESS: "was cancelled or crashed, which UCloud shows as a success",
  FAILURE: "failed",
};

/** Follows a job through its queue, its start and any lost connection, until the work in it has ended. */
export async function attend(attendance: Attendance): Promise<void> {
  // Ports are reused and every job has a new host key, so the user's own list of hosts is left alone.
  const knownHosts = mkdtempSync(join(tmpdir(), "rulepf-hosts-"));
  try {
    for (;;) {
      await awaitTurn(attendance);
      if (await connect(attendance, knownHosts)) return;
    }
  } finally {
    rmSync(knownHosts, { recursive: true, force: true });
  }
}

async function awaitTurn({ api, id, watcher, queueMinutes }: Attendance): Promise<void> {
  let isTold = false;
  for await (const seconds of polls(watcher.signal)) {
    const { status, updates } = await api.retrieve(id);
    if (status.state === "RUNNING") return;
    if (ENDINGS[status.state]) {
      const said = updates?.findLast((update) => update.status)?.status;
      throw new Error(
        `The work did not finish: UCloud job ${id} ${ENDINGS[status.state]}. ${TRY_AGAIN}${said ? `\nUCloud said: ${said}` : ""}`,
      );
    }
    if (seconds > 60 * queueMinutes) {
      throw new Error(
        `UCloud's queue is full: job ${id} got no machine in ${countOf(Math.ceil(queueMinutes), "minute")}. Try later, choose a smaller --machine, or wait longer with --queue-minutes.`,
      );
    }
    if (!isTold) watcher.note(`UCloud job ${id} is waiting for a machine`);
    isTold = true;
  }
}

/** True when the work has ended, and false when the job should be looked at afresh. */
async function connect(attendance: Attendance, knownHosts: string): Promise<boolean> {
  const { api, id, watcher, settings } = attendance;
  let reason = `It announced no address. ${KEY_ADVICE}`;
  for await (const seconds of polls(watcher.signal)) {
    const job = await api.retrieve(id);
    if (job.status.state !== "RUNNING") return false;
    if (seconds > UNREACHABLE_SECONDS) break;
    const address = addressOf(job);
    if (!address) continue;
    const visit = attendance.visit({ ...address, options: sshOptions(join(knownHosts, String(address.update))) });
    try {
      await visit.follow(settings);
      return true;
    } catch (error) {
      if (!(error instanceof LinkError) || watcher.signal.aborted) throw error;
      if (error.message.includes("Permission denied ("))
        throw new Error(`UCloud job ${id} refused your SSH key. ${KEY_ADVICE}`);
      reason = `ssh said: ${error.message}`;
    }
    if (visit.hasBegun) {
      watcher.note(`The connection to UCloud job ${id} was lost`);
      return false;
    }
  }
  throw new Error(`UCloud job ${id} could not be reached over SSH. ${reason}`);
}

function sshOptions(knownHostsFile: string): string[] {
  return [
    `UserKnownHostsFile=${JSON.stringify(knownHostsFile.replaceAll("%", "%%"))}`,
    "StrictHostKeyChecking=accept-new",
    "PreferredAuthentications=publickey",
    "ControlPath=none",
  ];
}
