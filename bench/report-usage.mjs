// Loaded into the command that is being timed, to report its CPU time and peak memory on any system.
import { writeFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

if (isMainThread)
  process.on("exit", () => writeFileSync(process.env.RULEPF_USAGE_FILE, JSON.stringify(process.resourceUsage())));
