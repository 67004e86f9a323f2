import type { KeyPath } from "../../common/schema.ts";
import { countOf, withCommas } from "../../common/words.ts";
import type { ReadData } from "../../data/read-data.ts";
import { sum } from "../../stats/describe.ts";
import { SPEC_LIMITS } from "../limits.ts";
import type { Draft } from "./draft.ts";

/** A run holds all the draws of a task in memory, and would otherwise fail only after training and fitting. */
export function requireRoomForDraws({ spec: { data, inference, validation }, located }: Draft, read?: ReadData): void {
  const limit = (key: KeyPath, draws: number, count: number, what: string, advice: string): void => {
    if (draws * count <= SPEC_LIMITS.draws) return;
    const asked = `${countOf(draws, "draw")} for each of ${countOf(count, what)}`;
    located.problem(key, `${asked} pass a run's limit of ${withCommas(SPEC_LIMITS.draws)}. ${advice}`);
  };
  const { groups = { everyone: {} }, participants: usual = 1 } = data?.simulate ?? {};
  const simulated = sum(Object.values<{ participants?: number }>(groups).map((own) => own.participants ?? usual));
  const advice = "Ask for fewer, or fit them with rulepf infer, which has no such limit.";
  limit(["inference", "draws"], inference.draws, read?.participants.length ?? simulated, "participant", advice);
  limit(["validation", "test_draws"], validation.test_draws, validation.test_sets, "test set", "Ask for fewer.");
}
