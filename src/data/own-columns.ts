import { hasColumn } from "../common/csv/columns.ts";
import { listOf } from "../common/words.ts";
import type { DataSettings } from "./settings.ts";
import type { Source } from "./source.ts";

/**
 * Fits a run's settings to new files. Those that `simulate` wrote, or that lack a column that the run renamed or
 * looked up, are in rulepf's own columns. Otherwise only the settings on columns that no file has are dropped.
 */
export function adaptedToNewFiles(source: Source): Source {
  const { files, settings } = source;
  const { columns = {}, values = {}, where = {}, without_feedback = {}, keep = [], lookup, split_by } = settings;
  const isPresent = (name: string): boolean => files.some((file) => hasColumn(file, name));
  const renamed = [...Object.values(columns).flat(), ...(lookup ? [source.columnOf("stimulus")] : [])];
  const isSimulated = isPresent("p_response");
  const isOwn = isPresent("subject") && (isSimulated || !renamed.every(isPresent));

  const kept: DataSettings = {
    ...settings,
    where: only(where, isPresent),
    without_feedback: Object.keys(without_feedback).every(isPresent) ? settings.without_feedback : undefined,
    keep: keep.filter(isPresent),
    split_by: split_by !== undefined && isPresent(split_by) ? split_by : undefined,
  };
  if (isOwn) {
    // A mapping of 0 and 1 themselves fits these data too, and dropping it could swap the categories.
    const stillFits = (role: string): boolean =>
      !isSimulated && isPresent(source.columnOf(role)) && "0" in values[role] && "1" in values[role];
    Object.assign(kept, { columns: undefined, lookup: undefined, values: only(values, stillFits) });
    if (isSimulated) kept.where = undefined;
  }

  const adapted = source.withSettings(kept);
  const absent = [...Object.keys({ ...where, ...without_feedback }), ...keep, split_by ?? []]
    .flat()
    .filter((name) => !isPresent(name));
  if (isOwn && (renamed.length > 0 || settings.values)) {
    adapted.understood.push("These data are in rulepf's own columns, and are read as such.");
  } else if (absent.length > 0) {
    adapted.understood.push(
      `These data have no column ${listOf(absent, "or")}, so the run's settings for that do not apply.`,
    );
  }
  return adapted;
}

function only<Value>(record: Record<string, Value>, keeps: (key: string) => boolean): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => keeps(key)));
}
