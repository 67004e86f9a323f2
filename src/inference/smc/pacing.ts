import { mean } from "../../stats/describe.ts";
import { STRETCH } from "./lineages.ts";

/** This share of the learners is spread evenly, for the trouble that has not been seen yet. */
const EVEN = 0.3;
const MOST_CROWDED = 12;

/**
 * Says how many learners to spend on each stretch of a session. Most of the error arises in a few, as where a person
 * takes up a rare rule. For a given effort, Σ loss / learners is least when learners go as √loss.
 */
export class Pacing {
  private readonly losses: Float64Array;

  constructor(trials: number) {
    this.losses = new Float64Array(Math.ceil(trials / STRETCH));
  }

  note(losses: number[], weight: number): void {
    for (const [stretch, loss] of losses.entries()) if (loss * weight > 0) this.losses[stretch] += loss * weight;
  }

  /** For each stretch, its learners over the session's mean number. */
  crowding(): Float64Array {
    const { losses } = this;
    // A loss may have its cause a little earlier, and a large one is measured too low.
    const needs = losses.map((loss, at) => (loss + 0.3 * (losses[at + 1] ?? 0)) ** 0.6);
    const typical = mean(needs);
    return needs.map((need) => (typical > 0 ? Math.min(MOST_CROWDED, EVEN + ((1 - EVEN) * need) / typical) : 1));
  }
}
