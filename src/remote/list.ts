import { InputError } from "../common/errors.ts";
import { didYouMean } from "../common/words.ts";
import { slurmTarget } from "./slurm/target.ts";
import { sshTarget } from "./ssh/target.ts";
import type { Target, TargetSettings } from "./target.ts";
import { ucloudTarget } from "./ucloud/target.ts";

export function openTarget(settings: TargetSettings): Target {
  const { on } = settings;
  if (on.startsWith("ssh:")) return sshTarget(settings);
  if (on === "ucloud") return ucloudTarget(settings);
  if (on === "slurm") return slurmTarget(settings);
  throw new InputError(
    `--on: expected local, ssh://user@host:port/folder, ucloud or slurm, but found "${on}".${didYouMean(on, ["local", "ucloud", "slurm"])}`,
  );
}
