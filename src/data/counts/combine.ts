import { InputError } from "../../common/errors.ts";
import { groupBy, mapValues } from "../../common/lists.ts";
import { countOf, listOf, percent } from "../../common/words.ts";
import { describeLengths } from "../../experiment/categorization/designs/designs.ts";
import type { Counts, GroupCounts, Participant } from "../../experiment/data-set.ts";
import { WHOLE_GROUP } from "../../experiment/naming.ts";
import type { TreeTask } from "../../experiment/trees/task.ts";
import { isRecognition, treeNames } from "../../experiment/trees/trees.ts";
import { sum } from "../../stats/describe.ts";
import { describePeople } from "../people.ts";

type Person = Participant<Counts>;

/** The data sets to fit: each person, everyone pooled, or for a hierarchical model each study as a whole. */
export function combinePeople(
  people: Person[],
  task: TreeTask,
  { pool, study }: { pool?: boolean; study?: string },
): { participants: Participant<Counts | GroupCounts>[]; understood: string[] } {
  const all = pooled(people);
  const understood = summarize(people, all, task);
  if (task.people === undefined && !pool) return { participants: people, understood };
  if (task.people === undefined) {
    return {
      participants: [{ id: "pooled", data: all }],
      understood: [...understood, "Their counts are pooled, and fitted as one participant's."],
    };
  }
  if (pool)
    throw new InputError({
      key: ["data", "pool"],
      message: "a hierarchical model needs each participant's own counts. Leave this key out.",
    });
  const participants = [
    ...groupBy(people, ({ kept }) => (study === undefined ? WHOLE_GROUP : (kept?.[study] ?? ""))),
  ].map(
    ([id, members]): Participant<GroupCounts> => ({
      id,
      data: { kind: "group", people: members.map(({ data }) => data) },
    }),
  );
  return { participants, understood: [...understood, `They are fitted as ${countOf(participants.length, "group")}.`] };
}

function pooled(people: Person[]): Counts {
  return {
    kind: "counts",
    counts: mapValues(people[0].data.counts, (_, category) => sum(people.map(({ data }) => data.counts[category]))),
  };
}

function summarize(people: Person[], { counts }: Counts, { trees }: TreeTask): string[] {
  const lengths = people.map(({ data }) => sum(Object.values(data.counts)));
  const lines = [`${describePeople(people.length, describeLengths(lengths))}.`];
  const empty = treeNames(trees).filter((tree) => trees[tree].every((category) => counts[category] === 0));
  if (empty.length > 0) return [...lines, `Nobody has a trial in the tree ${listOf(empty, "or")}.`];
  if (!isRecognition(trees)) return lines;
  const { hit, miss, false_alarm, correct_rejection } = counts;
  const [hits, falseAlarms] = [hit / (hit + miss), false_alarm / (false_alarm + correct_rejection)];
  const doubt = hits < falseAlarms ? " That is below chance: are old and new swapped?" : "";
  const accuracy = percent((hit + correct_rejection) / sum(lengths), 1);
  return [
    ...lines,
    `Accuracy: ${accuracy}, with ${percent(hits, 1)} hits and ${percent(falseAlarms, 1)} false alarms.${doubt}`,
  ];
}
