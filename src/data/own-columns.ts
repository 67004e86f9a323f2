import { hasColumn } from "../common/csv/columns.ts";
import { listOf } from "../common/words.ts";
import type { Source } from "./source.ts";

/**
 * Fits a run's settings to new files. Those that `simulate` wrote, or that lack the columns that the run renamed or
 * looked up, are in rulepf's own columns. Otherwise only the settings on columns that no file has are dropped.
 */
export function adaptedToNewFiles(source: Source): Source {
  const { files, settings } = source;
  const isPresent = (name: string): boolean => files.some((file) => hasColumn(file, name));
  const renamed = [
    ...Object.values(settings.columns ?? {}).flat(),
    ...(settings.lookup ? [source.columnOf("stimulus")] : []),
  ];
  const isOwn = isPresent("subject") && (isPresent("p_response") || !renamed.every(isPresent));
  const { where = {}, without_feedback = {}, keep = [], split_by, pool } = settings;
  const absent = [...Object.keys({ ...where, ...without_feedback }), ...keep, ...(split_by ? [split_by] : [])].filter(
    (name) => !isPresent(name),
  );
  const adapted = source.withSettings({
    ...(isOwn ? { pool } : settings),
    where: isOwn ? undefined : Object.fromEntries(Object.entries(where).filter(([name]) => isPresent(name))),
    without_feedback: Object.keys(without_feedback).every(isPresent) ? settings.without_feedback : undefined,
    keep: keep.filter(isPresent),
    split_by: split_by && isPresent(split_by) ? split_by : undefined,
  });
  if (isOwn && (renamed.length > 0 || settings.values || settings.where)) {
    adapted.understood.push(
      "These data are in rulepf's own columns, so the run's data.columns, values, lookup and where do not apply.",
    );
  } else if (absent.length > 0) {
    adapted.understood.push(
      `These data have no column ${listOf(absent, "or")}, so the run's settings for that do not apply.`,
    );
  }
  return adapted;
}
