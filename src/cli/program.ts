import { Command, Option } from "commander";
import { packageInfo } from "../common/package.ts";
import { DRAWS } from "../inference/draws.ts";
import { addOptions, type SharedOption, wholeNumber } from "./options.ts";
import { addTargetOptions } from "./target-options.ts";

/** `check` and `plan` take them too, so that one word turns a run into its preview. */
const RUN_OPTIONS: SharedOption[] = ["set", "name", "runsDir", "threads", "backend"];

/** Each command's code is imported when it is called, so that `--help` loads none of it. */
export function createProgram(): Command {
  const program = new Command("rulepf")
    .description("Fast, checked posteriors for cognitive models, from one YAML spec.")
    .version(packageInfo.version)
    .showHelpAfterError("(add --help to see how the command is used)")
    .exitOverride();

  const command = (usage: string, description: string, shared: SharedOption[] = []): Command =>
    addOptions(program.command(usage).description(description), [...shared, "json"]);

  const run = command("run <spec...>", "fit and check a model, and write a run folder", RUN_OPTIONS)
    .option("--force", "compute everything again, cached or not")
    .option("--strict", "exit with status 3 if a check fails");
  addTargetOptions(run).action(async (specs, options) => {
    if (options.on === "local") return (await import("./commands/run.ts")).run(specs, options);
    // The other machine has its own number of cores.
    const threads = run.getOptionValueSource("threads") === "default" ? undefined : options.threads;
    return (await import("./commands/run-elsewhere.ts")).runElsewhere(specs, { ...options, threads });
  });

  command("bundle <spec...>", "write an archive that runs the specs as a batch job elsewhere", [
    "set",
    "name",
    "backend",
  ])
    .option("--out <file>", "the .tar.gz file to write (by default named for the spec)")
    .action(async (specs, options) => (await import("./commands/bundle.ts")).bundle(specs, options));

  command("plan <spec...>", "show which tasks are cached, and why the others will run", RUN_OPTIONS)
    .option("--force", "plan as for run --force")
    .addOption(new Option("--mermaid", "print the graph as a Mermaid flowchart").conflicts("json"))
    .action(async (specs, options) => (await import("./commands/plan.ts")).plan(specs, options));

  command("compare <run...>", "set runs side by side, and say which conclusions depend on the prior", ["runsDir"])
    .option("--out <dir>", "also write a page with the priors and posteriors overlaid")
    .addHelpText(
      "after",
      "\nA run is its folder or its name. A sweep's name stands for all its runs, and RUN@1 for the\nresult before the last edit. One run alone is compared with that earlier result.",
    )
    .action(async (runs, options) => (await import("./commands/compare.ts")).compare(runs, options));

  command("check <spec...>", "check specs and their data, and say what was understood", RUN_OPTIONS).action(
    async (specs, options) => (await import("./commands/check.ts")).check(specs, options),
  );

  command("infer <run> <data...>", "fit new participants with a finished run, without training", [
    "set",
    "runsDir",
    "threads",
    "backend",
  ])
    .requiredOption("--out <dir>", "the folder for the results")
    .option(
      "--draws <n>",
      "posterior draws for each participant",
      wholeNumber(DRAWS.minimum, DRAWS.maximum),
      DRAWS.default,
    )
    .option("--exact", "use the exact method in place of the network: slower, but right for any design")
    .action(async (run, data, options) => (await import("./commands/infer.ts")).infer(run, data, options));

  command("simulate <spec>", "write simulated participants, with their true parameters, as a data file", [
    "set",
    "runsDir",
    "threads",
  ])
    .option("--count <n>", "how many participants", wholeNumber(1, 10_000_000), 100)
    .requiredOption("--out <file>", "the CSV file to write")
    .option("--candidate <name>", "for a spec that compares models, the one to simulate (by default the first)")
    .action(async (spec, options) => (await import("./commands/simulate.ts")).simulate(spec, options));

  command("init [template]", "write a commented spec to start from (by default specs/static.yaml)")
    .option("--name <name>", "what to call the new spec file")
    .option("--list", "show the templates")
    .action(async (template, options) => (await import("./commands/init.ts")).init(template ?? "static", options));

  command("list", "list the finished runs", ["runsDir"]).action(async (options) =>
    (await import("./commands/list.ts")).list(options),
  );

  command("gc", "remove from the cache what no run folder uses; run folders are never touched", ["runsDir"])
    .option("--dry-run", "only say what would be removed")
    .option("--all", "remove all but what a running rulepf needs")
    .action(async (options) => (await import("./commands/gc.ts")).gc(options));

  command("doctor", "show which back ends and targets work here, and how to add the others").action(async (options) =>
    (await import("./commands/doctor.ts")).doctor(options),
  );

  return program;
}
