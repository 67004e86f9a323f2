import { times } from "../../../common/lists.ts";
import type { KindList } from "./kinds.ts";
import { type Outlook, spellOut } from "./outlook.ts";

/** More than the trials that an island takes a learner through at once. */
const TRIALS_REMEMBERED = 16;

interface Table {
  outlook?: Outlook;
  worths: Float32Array;
  /** By form. */
  totals: Float64Array[];
}

/** Outlooks in the forms that are quick to look up and to draw from. Those are large, so only the last few are kept. */
export class WorthTables {
  private readonly chances: number[][];
  private readonly recent: Table[];

  constructor({ count, chances }: KindList) {
    this.chances = chances;
    this.recent = times(TRIALS_REMEMBERED, () => ({ worths: new Float32Array(count + 1), totals: [] }));
  }

  /** Every kind's worth, and last that of a rule of no kind. */
  ofKinds(outlook: Outlook): Float32Array {
    return this.tableFor(outlook).worths;
  }

  /** The running total of chance × worth over the outlook's kinds, within one form. */
  totals(outlook: Outlook, form: number): Float64Array {
    const { totals } = this.tableFor(outlook);
    totals[form] ??= runningTotals(outlook, this.chances, form);
    return totals[form];
  }

  private tableFor(outlook: Outlook): Table {
    const table = this.recent[outlook.trial % TRIALS_REMEMBERED];
    if (table.outlook !== outlook) {
      spellOut(outlook, table.worths);
      table.outlook = outlook;
      table.totals = [];
    }
    return table;
  }
}

export function runningTotals({ kinds, worths }: Outlook, chances: number[][], form: number): Float64Array {
  const totals = new Float64Array(kinds.length);
  for (let at = 0, total = 0; at < kinds.length; at++) {
    total += chances[kinds[at]][form] * worths[at];
    totals[at] = total;
  }
  return totals;
}
