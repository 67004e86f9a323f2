import { defineJob } from "../engine/job.ts";
import { type FitInput, fitJob } from "../inference/fit.ts";
import type { Fit } from "../inference/method.ts";
import { type Audit, audited } from "./audit/audit.ts";

/** A sample's fits as a run reports them: screened for odd responses and, given an `audit`, held against exact ones. */
export const posteriorJob = defineJob<FitInput & { audit?: Audit }, Fit[]>(
  import.meta.url,
  "posterior",
  async (input, context) => {
    const fits = await fitJob.run({ ...input, screen: true }, context);
    return input.audit ? audited(input, fits, input.audit, context) : fits;
  },
);
