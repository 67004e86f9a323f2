import { countOf } from "../../common/words.ts";
import { isPriorKey } from "../settings.ts";
import type { ComparedRun } from "./compared-run.ts";
import { few } from "./conclusions.ts";
import type { Lineup } from "./lineup.ts";

/** Sentences on which figures cannot be set against each other, or cannot be trusted. */
export function caveatsOf(lineup: Lineup): string[] {
  return [otherData, otherKinds, otherPriors, failedChecks, flaggedFits, otherVersions].flatMap(
    (caveat) => caveat(lineup) ?? [],
  );
}

function otherData({ runs: [first, ...rest] }: Lineup): string[] {
  const overlaps = rest.map((run) => ({ run, shared: first.sharedWith(run).length }));
  const apart = overlaps.filter(({ shared }) => shared === 0).map(({ run }) => run);
  const partly = overlaps
    .filter(({ run, shared }) => shared > 0 && shared < Math.max(run.fingerprints.size, first.fingerprints.size))
    .map(({ run }) => run);
  const isDemo = [first, ...apart].every(({ manifest }) => manifest.participants.source === "demo");
  const why = isDemo ? " Runs share their demo participant only if they share the seed, model, task and scenario." : "";
  return [
    apart.length > 0 &&
      `${labelsOf(apart)} fitted other data than ${first.label}, so their estimates are not comparable with its own.${why}`,
    partly.length > 0 &&
      `${labelsOf(partly)} fitted only partly the same data as ${first.label}, so their averages are not comparable. Shifts cover only the participants whose data are the same.`,
  ].filter((caveat) => caveat !== false);
}

function otherKinds({ runs }: Lineup): string | undefined {
  const comparisons = runs.filter(({ probabilities }) => probabilities.size > 0);
  if (comparisons.length === 0 || comparisons.length === runs.length) return undefined;
  return `The model probabilities of ${labelsOf(comparisons)} are not comparable with the other runs' estimates of parameters.`;
}

function otherPriors(lineup: Lineup): string | undefined {
  const [first, ...rest] = lineup.runs.filter((run) => run.rows("metrics").length + run.rows("calibration").length > 0);
  if (!rest.some((run) => lineup.keysBetween(first, run).some(isPriorKey))) return undefined;
  return "Each run is tested on data from its own priors, and measured against them. So recovery, NRMSE and contraction are not comparable across different priors, and a better figure does not mean a better prior. Calibration can be compared.";
}

function failedChecks({ runs }: Lineup): string | undefined {
  const failed = runs.filter(({ manifest }) => manifest.checks.some(({ verdict }) => verdict === "fail"));
  if (failed.length === 0) return undefined;
  return `${labelsOf(failed)} failed a check, so a difference may come from a faulty posterior rather than from a setting.`;
}

function flaggedFits({ runs }: Lineup): string | undefined {
  const estimates = runs.flatMap((run) => [...run.estimates.values()].flatMap((bySubject) => [...bySubject]));
  const flagged = [...new Set(estimates.filter(([, { flag }]) => flag).map(([subject]) => subject))];
  if (flagged.length === 0) return undefined;
  return `At least one run does not trust its fit of ${countOf(flagged.length, "participant")} (${few(flagged)}); see its summary.csv.`;
}

function otherVersions({ runs }: Lineup): string | undefined {
  const versions = [...new Set(runs.map(({ manifest }) => manifest.version))];
  return versions.length > 1 ? `The runs were made by different versions of rulepf: ${few(versions)}.` : undefined;
}

function labelsOf(runs: ComparedRun[]): string {
  return few(runs.map(({ label }) => label));
}
