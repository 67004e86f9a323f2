import type { TObject } from "@sinclair/typebox";
import type { SpecContext } from "../../../common/schema.ts";
import type { Random } from "../../../stats/random.ts";
import type { Trials } from "../../data-set.ts";
import type { Shift } from "../session.ts";
import type { StimulusTable } from "../table.ts";

/** What `scenario.type` names: how the feedback comes about. */
export interface Scenario<Settings = Record<string, unknown>> {
  type: string;
  /** A `section` of the keys under `scenario:`. */
  settings: TObject;
  /** Checks the settings against the task's features, when the feedback is not taken from data. */
  check?(settings: Settings, features: string[], context: Pick<SpecContext, "problem">): void;
  /** If the feedback reverses with a person's own streaks. */
  shift?(settings: Settings): Shift;
  labeller(settings: Settings, table: StimulusTable): Labeller;
  /** How much it changed the feedback of these simulated participants. */
  describe?(settings: Settings, simulated: Trials[], table: StimulusTable): string;
}

/** Gives each trial's category, which is its feedback before any reversal. */
export interface Labeller {
  draw(shown: number[], random: Random): number[];
  /** The first trial whose category `draw` never gives, or −1. */
  firstImpossible(shown: number[], category: number[]): number;
}

/** For categories that follow from the order alone. */
export function certainLabeller(categoriesOf: (shown: number[]) => number[]): Labeller {
  return {
    draw: categoriesOf,
    firstImpossible: (shown, category) => categoriesOf(shown).findIndex((label, trial) => label !== category[trial]),
  };
}
