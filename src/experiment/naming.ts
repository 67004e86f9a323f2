import { countOf, shortList, withCommas } from "../common/words.ts";
import type { Participant } from "./data-set.ts";

/** Whom a message is about. Under a hierarchical model, what is fitted is a whole group. */
export interface Named {
  id: string;
  isGroup?: boolean;
}

/** The id of the group that everyone in the data makes up. */
export const WHOLE_GROUP = "group";

const MOST_NAMED = 3;

export function named({ id, data }: Participant): Named {
  return { id, isGroup: data.kind === "group" };
}

export function unitOf(one: Named | undefined): "group" | "participant" {
  return one?.isGroup ? "group" : "participant";
}

/** "participant 14", "group 2" or "the group". */
export function nameParticipant(one: Named): string {
  return one.isGroup && one.id === WHOLE_GROUP ? "the group" : `${unitOf(one)} ${one.id}`;
}

/** "2 of 27 participants (14 and 9)", or "participant 14" when there is no one else. */
export function nameParticipants(some: Named[], total: number): string {
  if (total === 1 && some.length === 1) return nameParticipant(some[0]);
  const ids = some.map(({ id }) => id);
  return `${withCommas(some.length)} of ${countOf(total, unitOf(some[0]))} (${shortList(ids, MOST_NAMED)})`;
}
