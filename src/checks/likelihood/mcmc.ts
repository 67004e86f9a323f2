import { listOf, withCommas } from "../../common/words.ts";
import { nameParticipants } from "../../experiment/naming.ts";
import type { Verdict } from "../../findings/findings.ts";
import type { ChainReport, Fit } from "../../inference/method.ts";
import { nuts } from "../../inference/nuts/method.ts";
import type { FreeParameter } from "../../models/prior.ts";
import { openStudy } from "../../models/study.ts";
import type { Convergence } from "../../stats/convergence.ts";
import { largest, smallest } from "../../stats/describe.ts";
import { type Fitted, fittedSample } from "../../workflow/fitted.ts";
import { defineCheck, type Judged } from "../check.ts";
import { needsLikelihood } from "./applies.ts";
import { chainFigures } from "./mcmc-figures.ts";
import { severity, titleIfShort } from "./people.ts";

export const mcmc = defineCheck<Fitted>(import.meta.url, {
  name: "mcmc",
  title: "The sampler's chains",
  quick: true,
  inapplicable: (workflow) =>
    needsLikelihood(workflow) ?? (workflow.method === nuts ? undefined : "needs inference.method: nuts"),
  input: fittedSample,
  run: async (input) => runMcmc((await openStudy(input)).prior.free, input),
});

const LONGER = "raise inference.nuts.draws";

const CRITERIA: { met(report: ChainReport): boolean; fault: string; remedy: string }[] = [
  {
    met: ({ divergences }) => divergences === 0,
    fault: "divergences",
    remedy: "raise inference.nuts.target_acceptance",
  },
  {
    met: ({ energyFraction }) => energyFraction > 0.2,
    fault: "an E-BFMI of 0.2 or less",
    remedy: "try narrower priors",
  },
  { met: each(({ rhat }) => rhat < 1.01), fault: "an R-hat of 1.01 or more", remedy: LONGER },
  { met: each((of) => Math.min(of.essBulk, of.essTail) > 400), fault: "400 effective draws or fewer", remedy: LONGER },
  {
    met: each(({ mcse, sd }) => mcse / sd < 0.05),
    fault: "a Monte Carlo error of 5% of the SD or more",
    remedy: LONGER,
  },
];

export function runMcmc(free: FreeParameter[], { participants, fits }: Pick<Fitted, "participants" | "fits">): Judged {
  const people = fits.map((fit, at) => ({ id: participants[at].id, ...fit }));
  const rows = people.flatMap(({ id, mcmc: report }) =>
    (report?.parameters ?? []).map(({ rhat, essBulk, essTail, mcse, sd }, at) => [
      ...[id, free[at].name, rhat, essBulk, essTail, mcse, mcse / sd],
      ...[report?.divergences, report?.energyFraction, report?.cutShort],
    ]),
  );
  const columns = ["rhat", "ess_bulk", "ess_tail", "mcse_mean", "mcse_over_sd", "divergences", "ebfmi", "at_max_depth"];
  const troubled = people.filter(({ mcmc: report }) => !report || !CRITERIA.every(({ met }) => met(report)));
  const shown = troubled[0] ?? people[0];
  return {
    verdict: troubled.length > 0 ? faultVerdict(troubled, people.length) : passVerdict(fits),
    tables: [
      {
        name: "mcmc",
        title: titleIfShort(rows, "Diagnostics of the chains"),
        columns: ["subject", "parameter", ...columns],
        rows,
      },
    ],
    figures: shown.mcmc ? chainFigures(free, shown.id, shown.draws, shown.mcmc.chains) : [],
  };
}

function passVerdict(fits: Fit[]): Verdict {
  const all = fits.flatMap((fit) => fit.mcmc?.parameters ?? []);
  const rhat = largest(all.map((of) => of.rhat)).toFixed(3);
  const ess = withCommas(smallest(all.flatMap((of) => [of.essBulk, of.essTail])));
  const message = `The chains agree (R-hat at most ${rhat}), give at least ${ess} effective draws, and never diverged.`;
  return { verdict: "pass", message };
}

function faultVerdict(troubled: (Fit & { id: string })[], total: number): Verdict {
  const unmet = CRITERIA.filter(({ met }) => troubled.some(({ mcmc: report }) => report && !met(report)));
  const who = nameParticipants(troubled, total);
  const remedies = listOf([...new Set(unmet.map(({ remedy }) => remedy))]);
  const message =
    unmet.length > 0
      ? `The chains of ${who} have ${listOf(unmet.map(({ fault }) => fault))}; ${remedies}.`
      : `The chains of ${who} could not start, because the model cannot produce their data; free a fixed parameter.`;
  return { verdict: severity(troubled.length, total), message };
}

function each(holds: (of: Convergence) => boolean): (report: ChainReport) => boolean {
  return (report) => report.parameters.every(holds);
}
