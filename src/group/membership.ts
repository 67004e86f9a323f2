import { quoted, valueKey } from "../common/csv/cells.ts";
import { groupBy } from "../common/lists.ts";
import { countOf } from "../common/words.ts";
import { describeValues } from "../data/conditions.ts";
import type { Participant } from "../experiment/data-set.ts";
import { naturalOrder } from "../experiment/trees/trees.ts";

export interface Group {
  name: string;
  /** Indexes into the participants. */
  members: number[];
}

const MOST_GROUPS = 20;
export const EVERYONE = "all";

/** Sorted by name. `Control` and `control`, or `1` and `1.0`, are one group. */
export function groupsOf(participants: Participant[], by: string | undefined): Group[] {
  const labels = participants.map(({ kept }) => (by === undefined ? EVERYONE : (kept?.[by] ?? "")));
  return [...groupBy(labels.keys(), (person) => valueKey(labels[person]) || labels[person].toLowerCase()).values()]
    .map((members) => ({ name: labels[members[0]], members }))
    .sort((first, second) => naturalOrder(first.name, second.name));
}

export function labelFault(participants: Participant[], by: string | undefined): string | undefined {
  const unlabelled = groupsOf(participants, by).find(({ name }) => name === "")?.members;
  if (!unlabelled) return undefined;
  const who = `${unlabelled.length === 1 ? "participant" : "participants"} ${describeValues(unlabelled.map((person) => participants[person].id))}`;
  return `the group label is missing for ${who}: "${by}" is empty there. Fill it in, or leave them out with data.where.`;
}

/** From each group's size by its name. */
export function sizeFault(sizes: [string, number][]): string | undefined {
  if (sizes.length > MOST_GROUPS) return `this makes ${countOf(sizes.length, "group")}; the limit is ${MOST_GROUPS}.`;
  const single = sizes.find(([, size]) => size < 2)?.[0];
  if (single === undefined) return undefined;
  const reason = "and one person says nothing of how people differ. A group needs at least two";
  if (sizes.length === 1) return `there is only one participant, ${reason}.`;
  return `the group ${quoted(single)} has only one participant, ${reason}: check the label, or leave that person out with data.where.`;
}
