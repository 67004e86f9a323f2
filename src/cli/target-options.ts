import { type Command, InvalidArgumentError, Option } from "commander";
import { CPU_MACHINE } from "../remote/target.ts";
import { repeated } from "./options.ts";

/** Each with the targets that it applies to. They are no part of a spec, so that a spec cannot redirect the token. */
function targetOptions(): [Option, string[]][] {
  return [
    [
      new Option("--ssh-config <file>", "an ssh config file in place of yours").env("RULEPF_SSH_CONFIG"),
      ["ssh", "ucloud"],
    ],
    [
      new Option("--hours <n>", "how long a job may last (on UCloud, 1 by default)").argParser(positive),
      ["ucloud", "slurm"],
    ],
    [
      new Option("--drive <folder>", "the folder for the cache, as /<drive id>/<folder>").env("UCLOUD_DRIVE"),
      ["ucloud"],
    ],
    [new Option("--machine <type>", "the machine type").env("UCLOUD_MACHINE").default(CPU_MACHINE), ["ucloud"]],
    [new Option("--queue-minutes <n>", "how long to wait for a machine").argParser(positive).default(30), ["ucloud"]],
    [
      new Option("--app-version <version>", "of the Terminal app; by default the newest").env("UCLOUD_APP_VERSION"),
      ["ucloud"],
    ],
    [
      new Option("--ucloud-url <url>", "the API's address").env("UCLOUD_URL").default("https://cloud.sdu.dk"),
      ["ucloud"],
    ],
    [new Option("--dry-run", "print the request for a job, and send nothing"), ["ucloud"]],
    [new Option("--partition <name>", "the partition to submit to"), ["slurm"]],
    [
      new Option("--sbatch <option>", "for sbatch, as in --sbatch=--mem=8G (repeatable)").argParser(repeated),
      ["slurm"],
    ],
  ];
}

/** Adds `--on` and its settings. One that is typed for another target is refused, not ignored. */
export function addTargetOptions(command: Command): Command {
  const options = targetOptions();
  command.optionsGroup("Running elsewhere:");
  command.option("--on <target>", "local, ssh://user@host:port/folder, ucloud or slurm", "local");
  for (const [option, targets] of options) {
    option.description = `${targets.join(", ")}: ${option.description}`;
    command.addOption(option);
  }
  return command.hook("preAction", () => {
    const [target] = command.opts().on.split(":");
    for (const [option, targets] of options) {
      if (command.getOptionValueSource(option.attributeName()) === "cli" && !targets.includes(target)) {
        command.error(`${option.long} applies only with --on ${targets.join(" or ")}.`);
      }
    }
  });
}

function positive(text: string): number {
  const value = Number(text);
  if (value > 0 && value <= 10_000) return value;
  throw new InvalidArgumentError("Expected a number above 0, and at most 10000.");
}
