import { expect, test } from "vitest";
import { named, nameParticipants } from "../../src/experiment/naming.ts";

const person = (id) => named({ id, data: { kind: "counts", counts: {} } });
const group = (id) => named({ id, data: { kind: "group", people: [] } });

test.each([
  [[person("14")], 1, "participant 14"],
  [[person("group")], 1, "participant group"],
  [["1", "2", "3", "4", "5"].map(person), 27, "5 of 27 participants (1, 2, 3 and 2 others)"],
  [[group("group")], 1, "the group"],
  [[group("b")], 1, "group b"],
  [[group("b")], 3, "1 of 3 groups (b)"],
])("messages name people as participants, and a hierarchical model's data as groups (%#)", (some, total, words) => {
  expect(nameParticipants(some, total)).toBe(words);
});
