import { hostname } from "node:os";
import { posix, resolve } from "node:path";
import { digest } from "../../common/digest.ts";
import { InputError } from "../../common/errors.ts";
import type { Errand } from "../errand.ts";
import type { TargetSettings } from "../target.ts";

export const APPLICATION = "terminal-ubuntu";
export const NAME_PREFIX = "rulepf-";
const DEFAULT_HOURS = 1;

/** The body of the call that creates a job. */
export function jobRequest(name: string, settings: TargetSettings & { drive: string; appVersion: string }): object {
  const minutes = Math.ceil(60 * (settings.hours ?? DEFAULT_HOURS));
  return {
    application: { name: APPLICATION, version: settings.appVersion },
    product: { id: settings.machine, category: settings.machine.replace(/-\d+(-[^-]+)?$/, ""), provider: "ucloud" },
    name,
    replicas: 1,
    parameters: {},
    resources: [{ type: "file", path: settings.drive, readOnly: false }],
    timeAllocation: { hours: Math.floor(minutes / 60), minutes: minutes % 60, seconds: 0 },
    sshEnabled: true,
  };
}

/** Only this command, from this folder of this computer, gives this name. A job that bears it is ours to stop. */
export function jobName({ id, runsFolder }: Errand, { machine, drive }: TargetSettings): string {
  return NAME_PREFIX + digest([id, hostname(), resolve(runsFolder), machine, drive]).slice(0, 16);
}

export function drivePath(drive: string | undefined): string {
  const path = posix.join("/", drive ?? "").replace(/\/$/, "");
  if (/^\/\d+\/\P{Cc}+$/u.test(path)) return path;
  throw new InputError(
    `--drive: expected a folder on UCloud, as /<drive id>/<folder>, but found ${drive ? `"${drive}"` : "none"}. rulepf keeps its cache there between jobs. UCLOUD_DRIVE sets it for good.`,
  );
}

/** Where a job sees its attached folder. */
export function mountPoint(drive: string): string {
  return posix.join(process.env.UCLOUD_MOUNT ?? "/work", posix.basename(drive));
}
