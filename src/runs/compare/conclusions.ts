import { listOf, shortList } from "../../common/words.ts";
import { isPriorKey } from "../settings.ts";
import type { ComparedRun } from "./compared-run.ts";
import { type Effect, effectsBetween } from "./effects.ts";
import type { Lineup } from "./lineup.ts";

/** Two runs, and the settings between them that can move an estimate. */
interface Pair {
  from: ComparedRun;
  to: ComparedRun;
  keys: string[];
}

type Strongest = Map<string, Effect & Pair>;

/** A conclusion depends on a setting when it changes notably for this share of the participants. */
const DEPENDENT_SHARE = 0.25;
/** Data count through the participants' fingerprints, and the rest never reach a posterior. */
const INERT_KEY = /^(data|validation|report)\./;

/** Sentences on which conclusions depend on the prior, and on the other settings that differ. */
export function conclusionsOf(lineup: Lineup): string[] {
  const pairs = lineup.runs.flatMap((to, at) =>
    lineup.runs
      .slice(0, at)
      .map((from) => ({ from, to, keys: lineup.keysBetween(from, to).filter((key) => !INERT_KEY.test(key)) })),
  );
  // The prior is blamed only where nothing else differs.
  const ofPriors = strongestEffects(pairs.filter(({ keys }) => keys.length > 0 && keys.every(isPriorKey)));
  const others = pairs.filter(
    ({ keys }) => keys.some((key) => !isPriorKey(key)) && !(ofPriors.size && keys.some(isPriorKey)),
  );
  const otherKeys = [...new Set(others.flatMap(({ keys }) => keys))];
  const sentences = [
    ...sentencesOn(ofPriors, "the prior"),
    ...sentencesOn(strongestEffects(others), otherKeys.length === 1 ? otherKeys[0] : `the choice of ${few(otherKeys)}`),
  ];
  return [...sentences, ...verdictChanges(lineup)];
}

/** For each conclusion, the pair that changes it most. Of equals, the one that differs least points to the cause. */
function strongestEffects(pairs: Pair[]): Strongest {
  const strongest: Strongest = new Map();
  for (const pair of pairs) {
    for (const effect of effectsBetween(pair.from, pair.to)) {
      const best = strongest.get(effect.about);
      const lead =
        best && (effect.share - best.share || best.keys.length - pair.keys.length || effect.size - best.size);
      if (lead === undefined || lead > 0) strongest.set(effect.about, { ...effect, ...pair });
    }
  }
  return strongest;
}

function sentencesOn(strongest: Strongest, cause: string): string[] {
  const effects = [...strongest.values()];
  if (effects.length === 0) return [];
  const [dependent, robust] = [true, false].map((wanted) =>
    listOf(effects.filter(({ share }) => share >= DEPENDENT_SHARE === wanted).map(({ about }) => about)),
  );
  const headline = dependent
    ? `Conclusions about ${dependent} depend on ${cause}${robust ? `; those about ${robust} hardly do` : ""}.`
    : `Conclusions about ${robust} hardly depend on ${cause}, within the range that these runs try.`;
  const details = effects
    .filter(({ share }) => share > 0)
    .map(
      ({ about, from, to, keys, describe }) =>
        `For ${about}, from ${from.label} to ${to.label} (${few(keys)}), ${describe()}.`,
    );
  return [headline, ...details];
}

function verdictChanges({ runs }: Lineup): string[] {
  const results = runs.flatMap(({ manifest }) => manifest.checks);
  const first = new Map(results.toReversed().map(({ check, verdict }) => [check, verdict]));
  const changed = new Set(
    results.filter(({ check, verdict }) => verdict !== first.get(check)).map(({ check }) => check),
  );
  return changed.size > 0 ? [`The runs get different verdicts from ${listOf([...changed])}.`] : [];
}

const MOST_NAMED = 3;

export function few(items: string[]): string {
  return items.length > MOST_NAMED + 1 ? shortList(items, MOST_NAMED) : listOf(items);
}
