import { readData } from "../../src/data/read-data.ts";
import { project } from "./project.ts";

export const KRUSCHKE_TASK = { stimuli: "kruschke", features: ["height", "position"], blocks: 8, missed_rate: 0 };

/** Reads `content` as the file data.csv, or several files by their names. */
export function reader(paradigm, usualTask) {
  return (content, settings = {}, task = usualTask, options = {}) => {
    const isOne = typeof content === "string" || content instanceof Uint8Array;
    const { path } = project(isOne ? { "data.csv": content } : content);
    const lookup = settings.lookup?.endsWith?.(".csv") ? { lookup: path(settings.lookup) } : {};
    return readData({ ...settings, ...lookup, file: path(settings.file ?? "data.csv") }, paradigm, task, options);
  };
}
