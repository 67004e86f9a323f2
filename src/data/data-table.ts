import { nameKey } from "../common/csv/cells.ts";
import { featuresOf } from "../experiment/categorization/stimuli.ts";
import { ABSENT, type DataSet, type Participant, type Trials } from "../experiment/data-set.ts";
import { isRecognition, RECOGNITION } from "../experiment/trees/trees.ts";
import type { Cell, Table } from "../findings/findings.ts";

/** Participants in rulepf's own columns, with their true parameters if they were simulated. */
export function dataTable(participants: Participant[]): Table {
  const [first] = participants;
  const kept = Object.keys(first.kept ?? {});
  const parameters = Object.keys(first.truth ?? {});
  const own = [...columnsOf(first.data), ...kept];
  const taken = new Set(own.map(nameKey));
  return {
    name: "data",
    columns: [...own, ...parameters.map((name) => (taken.has(nameKey(name)) ? `true_${name}` : name))],
    rows: participants.flatMap((participant) => {
      const constants = [
        ...kept.map((name) => participant.kept?.[name]),
        ...parameters.map((name) => participant.truth?.[name]),
      ];
      return rowsOf(participant).map((row) => row.concat(constants));
    }),
  };
}

function columnsOf(data: DataSet): string[] {
  if (data.kind === "trials")
    return ["subject", "trial", ...data.stimuli.features, "feedback", "response", "p_response"];
  return data.kind === "group" ? ["study", ...columnsOf(data.people[0])] : ["subject", ...categoriesIn(data.counts)];
}

function rowsOf({ id, data }: Participant): Cell[][] {
  if (data.kind === "trials") return trialRows(id, data);
  if (data.kind === "counts") return [[id, ...categoriesIn(data.counts).map((category) => data.counts[category])]];
  return data.people.map((person, at) => [id, ...rowsOf({ id: String(at + 1), data: person })[0]]);
}

/** Recognition counts go in their familiar order. */
function categoriesIn(counts: Record<string, number>): string[] {
  const categories = Object.keys(counts);
  return isRecognition({ categories }) ? [...RECOGNITION.old, ...RECOGNITION.new] : categories;
}

function trialRows(id: string, { stimuli, shown, feedback, response, pResponse }: Trials): Cell[][] {
  const cell = (label: number): Cell => (label === ABSENT ? undefined : label);
  return shown.map((stimulus, trial) => [
    id,
    trial + 1,
    ...featuresOf(stimuli, stimulus),
    cell(feedback[trial]),
    cell(response[trial]),
    pResponse?.[trial],
  ]);
}
