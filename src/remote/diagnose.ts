import { execa } from "execa";
import { messageOf } from "../common/errors.ts";
import { mostCores } from "./slurm/commands.ts";
import { NO_SSH } from "./ssh/link.ts";
import { drivePath } from "./ucloud/request.ts";
import { requireToken } from "./ucloud/token.ts";

/** What each target needs on this machine. UCloud is not contacted. */
const REQUIREMENTS: Record<string, () => Promise<unknown>> = {
  local: async () => {},
  ssh: requireSsh,
  async ucloud() {
    await requireSsh();
    requireToken();
    drivePath(process.env.UCLOUD_DRIVE);
  },
  slurm: mostCores,
};

export function diagnoseTargets(): Promise<{ target: string; fault?: string }[]> {
  return Promise.all(
    Object.entries(REQUIREMENTS).map(async ([target, check]) => ({
      target,
      fault: await check().then(() => undefined, messageOf),
    })),
  );
}

async function requireSsh(): Promise<void> {
  if ((await execa("ssh", ["-V"], { reject: false })).failed) throw new Error(NO_SSH);
}
