import { MOST_BYTES } from "../common/csv/file.ts";
import { sha256 } from "../common/digest.ts";
import { InputError } from "../common/errors.ts";
import { readBytes, textOf } from "../common/text-file.ts";
import type { CategorizationTask } from "../experiment/categorization/task.ts";
import type { Participant } from "../experiment/data-set.ts";
import type { Paradigm } from "../experiment/experiment.ts";
import type { TreeTask } from "../experiment/trees/task.ts";
import { combinePeople } from "./counts/combine.ts";
import { readMdt } from "./counts/mdt.ts";
import { countVocabulary, readCounts } from "./counts/read.ts";
import { findFiles } from "./files.ts";
import { adaptedToNewFiles } from "./own-columns.ts";
import type { DataSettings } from "./settings.ts";
import { Source, type Vocabulary } from "./source.ts";
import { readTrials, trialVocabulary } from "./trials/read.ts";

export interface ReadData {
  participants: Participant[];
  files: { path: string; sha256: string }[];
  /** What the files were taken to say, in sentences. */
  understood: string[];
}

interface ReadOptions {
  /** Whether the settings are a finished run's, and so were written for other files than these. */
  newFiles?: boolean;
}

/** `task` is the paradigm's resolved task. Throws an `InputError` that names the row and the cause. */
export async function readData(
  settings: DataSettings,
  paradigm: Paradigm["name"],
  task: object,
  options: ReadOptions = {},
): Promise<ReadData> {
  if (settings.file === undefined) throw new InputError("data: name the participants' file under data.file.");
  const paths = await findFiles(settings.file);
  const open = (vocabulary: Vocabulary): Source => {
    const source = Source.open(paths, settings, vocabulary);
    return options.newFiles ? adaptedToNewFiles(source) : source;
  };

  if (paradigm === "categorization") {
    refuseKeys(settings, ["split_by", "pool"], "is for processing trees, not for categorization");
    const source = open(trialVocabulary(task as CategorizationTask));
    const participants = readTrials(source, task as CategorizationTask);
    return { participants, files: digestsOf(source.files), understood: source.understood };
  }

  refuseKeys(settings, ["features", "lookup", "without_feedback"], "is for categorization, not for processing trees");
  const treeTask = task as TreeTask;
  if (paths.every((path) => /\.mdt$/i.test(path))) {
    if (!options.newFiles)
      refuseKeys(
        settings,
        ["columns", "where", "values", "keep", "split_by"],
        "needs columns, which an .mdt file does not have",
      );
    const files = paths.map(readWhole);
    return { ...combinePeople(readMdt(files, treeTask.trees), treeTask, settings), files: digestsOf(files) };
  }
  const source = open(countVocabulary(treeTask, settings));
  const study = source.has("study") ? source.columnOf("study") : undefined;
  const { participants, understood } = combinePeople(readCounts(source, treeTask), treeTask, { ...settings, study });
  return { participants, files: digestsOf(source.files), understood: [...source.understood, ...understood] };
}

function readWhole(path: string): { path: string; text: string; sha256: string } {
  const bytes = readBytes(path, { maxBytes: MOST_BYTES });
  return { path, text: textOf(path, bytes), sha256: sha256(bytes) };
}

function digestsOf(files: ReadData["files"]): ReadData["files"] {
  return files.map(({ path, sha256 }) => ({ path, sha256 }));
}

function refuseKeys(settings: DataSettings, keys: (keyof DataSettings)[], reason: string): void {
  const key = keys.find((name) => settings[name] !== undefined);
  if (key) throw new InputError({ key: ["data", key], message: `this ${reason}. Leave it out.` });
}
