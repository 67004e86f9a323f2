import { type Difference, differences, valueTexts } from "../settings.ts";
import { ComparedRun } from "./compared-run.ts";
import type { LocatedRun } from "./locate.ts";

/** The runs under comparison, and what sets them apart. */
export class Lineup {
  readonly runs: ComparedRun[];
  /** `values` and `texts` have an entry for each run. */
  readonly settings: (Difference & { texts: string[] })[];
  /** Those that any of the runs estimates. */
  readonly parameters: string[];

  constructor(located: LocatedRun[]) {
    this.runs = located.map((run, index) => new ComparedRun(run, index));
    this.settings = differences(located.map(({ manifest }) => manifest.settings)).map((difference) => ({
      ...difference,
      texts: valueTexts(difference),
    }));
    this.parameters = [...new Set(this.runs.flatMap(({ estimates }) => [...estimates.keys()]))];
  }

  keysBetween(one: ComparedRun, other: ComparedRun): string[] {
    const [first, second] = [one, other].map((run) => this.runs.indexOf(run));
    return this.settings.filter(({ texts }) => texts[first] !== texts[second]).map(({ key }) => key);
  }
}
