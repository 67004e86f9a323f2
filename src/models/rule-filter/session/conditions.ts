import type { Trials } from "../../../experiment/data-set.ts";
import { countBelow } from "../../../stats/ranks.ts";
import type { Levels } from "../grammar.ts";

/** These are fixed by assembly/rule-filter/session/conditions.ts, which describes the tables. */
const GAPS = 2048;
const WHOLE_RANGE = 2 ** 31;

/** What every condition says to one session. */
export class Conditions {
  readonly featureCount: number;
  readonly tables: Uint32Array;

  constructor({ stimuli, shown }: Trials, levels: readonly Levels[]) {
    this.featureCount = levels.length;
    // A rule that is born on the last trial looks up the one after it.
    const words = (shown.length >> 6) + 1;
    this.tables = new Uint32Array(levels.length * GAPS * (2 + 4 * words));
    for (const [feature, values] of levels.entries()) {
      const column = shown.map((stimulus) => stimuli.values[stimulus * levels.length + feature]);
      const edges = Float64Array.from(new Set([values[0], values[values.length - 1], ...column])).sort();
      this.writePlaces(feature, edges);
      this.writeAnswers(feature, edges, column);
    }
  }

  /** `edges` are the values that the feature's gaps lie between. */
  private writePlaces(feature: number, edges: Float64Array): void {
    const starts = this.tables.subarray(feature * GAPS, (feature + 1) * GAPS).fill(WHOLE_RANGE);
    const range = edges[edges.length - 1] - edges[0] || 1;
    for (const [gap, edge] of edges.entries()) starts[gap] = Math.round(((edge - edges[0]) / range) * WHOLE_RANGE);
    for (let signpost = 0; signpost < GAPS; signpost++) {
      const place = (signpost * WHOLE_RANGE) / GAPS;
      this.tables[(this.featureCount + feature) * GAPS + signpost] = countBelow(starts, place + 0.5) - 1;
    }
  }

  /** A constant feature has one gap, whose conditions never hold. */
  private writeAnswers(feature: number, edges: Float64Array, column: number[]): void {
    for (const [trial, value] of column.entries()) {
      const word = this.featureCount * GAPS * (2 + 4 * (trial >> 6)) + ((trial >> 5) & 1);
      for (let gap = 0; gap < edges.length - 1; gap++) {
        this.tables[word + 2 * ((2 * feature + +(value > edges[gap])) * GAPS + gap)] |= 1 << (trial & 31);
      }
    }
  }
}
