import type { FreeParameter } from "../../models/prior.ts";
import { type Difference, differences, valueTexts } from "../settings.ts";
import { ComparedRun } from "./compared-run.ts";
import type { LocatedRun } from "./locate.ts";

/** The runs under comparison, and what sets them apart. */
export class Lineup {
  readonly runs: ComparedRun[];
  /** `values` and `texts` have an entry for each run. */
  readonly settings: (Difference & { texts: string[] })[];
  /** Those that any of the runs estimates. */
  readonly parameters: FreeParameter[];

  constructor(located: LocatedRun[]) {
    this.runs = located.map((run, index) => new ComparedRun(run, index));
    this.settings = differences(located.map(({ manifest }) => manifest.settings)).map((difference) => ({
      ...difference,
      texts: valueTexts(difference),
    }));
    this.parameters = [...new Map(this.runs.flatMap(({ free }) => [...free])).values()];
  }

  keysBetween(one: ComparedRun, other: ComparedRun): string[] {
    const [first, second] = [one, other].map((run) => this.runs.indexOf(run));
    return this.settings.filter(({ texts }) => texts[first] !== texts[second]).map(({ key }) => key);
  }
}
