import { messageOf } from "../../common/errors.ts";
import type { Target, TargetSettings } from "../target.ts";
import { cancel } from "./commands.ts";
import { Submission } from "./submission.ts";
import { watch } from "./watch.ts";

/** The jobs write straight into this machine's cache, so nothing needs fetching. */
export function slurmTarget(settings: TargetSettings): Target {
  return {
    name: "slurm",
    async carryOut(errand) {
      if (errand.remaining.length === 0) return;
      const { note, alarms } = errand.watcher;
      const submission = new Submission(errand);
      const earlier = await submission.resume();
      if (earlier) note("Going back to the Slurm jobs that this command submitted earlier");
      try {
        await watch(errand, submission.name, earlier ?? (await submission.submit(settings)));
      } catch (error) {
        await cancel(submission.name).catch((refusal) =>
          alarms.push(
            `THE SLURM JOBS COULD NOT BE CANCELLED. Run: scancel --name=${submission.name}\n${messageOf(refusal)}`,
          ),
        );
        throw error;
      } finally {
        submission.clear();
      }
    },
  };
}
