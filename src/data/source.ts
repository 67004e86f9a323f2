import { basename } from "node:path";
import { nameKey } from "../common/csv/cells.ts";
import { FILE_NAME, hasColumn, ROW_NUMBER } from "../common/csv/columns.ts";
import { type CsvFile, openCsv } from "../common/csv/file.ts";
import { Sheet } from "../common/csv/sheet.ts";
import { InputError, type Problem } from "../common/errors.ts";
import { countOf, didYouMean, listOf } from "../common/words.ts";
import { keepRows } from "./conditions.ts";
import type { DataSettings } from "./settings.ts";

/** The columns that a paradigm can read, under rulepf's names. */
export interface Vocabulary {
  roles: string[];
  /** The same for all spellings of a name. */
  keyOf(name: string): string;
}

const KEYED_BY_SEVERAL = ["subject", "trial"];
const NEVER_MAPPED = [...KEYED_BY_SEVERAL, "stimulus", "study", "category", "count"];

/** Data files as the settings present them: columns go by their role, such as `response`, whatever the files call them. */
export class Source {
  readonly files: CsvFile[];
  readonly settings: DataSettings;
  /** What has been understood so far, in sentences. */
  readonly understood: string[] = [];
  private readonly keyOf: Vocabulary["keyOf"];

  static open(paths: string[], settings: DataSettings, vocabulary: Vocabulary): Source {
    const { roles, keyOf } = vocabulary;
    requireKnownRoles(settings, vocabulary);
    const renamed = Object.values(settings.columns ?? {}).flat();
    const expected = new Set([...roles, ...renamed, ...filterColumns(settings)].map(keyOf));
    return new Source(
      paths.map((path) => openCsv(path, (name) => expected.has(keyOf(name)))),
      settings,
      keyOf,
    );
  }

  private constructor(files: CsvFile[], settings: DataSettings, keyOf: Vocabulary["keyOf"]) {
    this.files = files;
    this.settings = settings;
    this.keyOf = keyOf;
  }

  withSettings(settings: DataSettings): Source {
    return new Source(this.files, settings, this.keyOf);
  }

  /** The role's columns, as the settings or else the first file spell them. */
  columnsOf(role: string): string[] {
    const renamed = this.entryFor(this.settings.columns, role);
    if (renamed) return [renamed].flat();
    const [file] = this.files;
    return [hasColumn(file, role) ? role : (file.header.find((name) => this.keyOf(name) === this.keyOf(role)) ?? role)];
  }

  columnOf(role: string): string {
    return this.columnsOf(role)[0];
  }

  isRenamed(role: string): boolean {
    return this.entryFor(this.settings.columns, role) !== undefined;
  }

  /** Whether the settings or any file have it. `read` then requires it of every file. */
  has(role: string): boolean {
    return this.isRenamed(role) || this.files.some((file) => hasColumn(file, this.columnOf(role)));
  }

  valuesOf(role: string): Record<string, number | "missing"> | undefined {
    return this.entryFor(this.settings.values, role);
  }

  /**
   * The rows that `where` keeps, with the columns of these roles, of `subject`, and of `trial` if there is one.
   * `hints` add to the advice for a role whose column is missing.
   */
  read(roles: string[], hints: Record<string, string>): Sheet {
    const { keep = [], where = {}, split_by } = this.settings;
    const all = ["subject", ...(this.has("trial") ? ["trial"] : []), ...roles];
    const names = [...all.flatMap((role) => this.columnsOf(role)), ...filterColumns(this.settings), ...keep];
    const sheet = Sheet.read(this.files, split_by ? [...names, split_by] : names, (name) =>
      all.includes(name) && !this.isRenamed(name) ? renamingAdvice(name, hints[name]) : "",
    );
    const from = this.files.length === 1 ? basename(this.files[0].path) : countOf(this.files.length, "file");
    this.understood.push(`Read ${countOf(sheet.size, "row")} from ${from}.`);
    return keepRows(sheet, where, this.understood);
  }

  private entryFor<Value>(byRole: Record<string, Value> | undefined, role: string): Value | undefined {
    return Object.entries(byRole ?? {}).find(([name]) => this.keyOf(name) === this.keyOf(role))?.[1];
  }
}

function filterColumns({ where, without_feedback }: DataSettings): string[] {
  return Object.keys({ ...where, ...without_feedback });
}

function requireKnownRoles(settings: DataSettings, { roles, keyOf }: Vocabulary): void {
  const known = new Set(roles.map(keyOf));
  const problems: Problem[] = [];
  for (const key of ["columns", "values"] as const) {
    for (const [name, value] of Object.entries(settings[key] ?? {})) {
      const refuse = (message: string): number => problems.push({ key: ["data", key, name], message });
      if (!known.has(keyOf(name))) {
        const form = `The keys under data.${key} are rulepf's names: ${listOf(roles)}.`;
        refuse(`rulepf reads no column named "${name}".${didYouMean(name, roles)} ${form}`);
      } else if (key === "values" && NEVER_MAPPED.includes(nameKey(name))) {
        refuse(`this column is read as it is. Only responses, feedback and features are mapped.`);
      } else if (Array.isArray(value) && value.length > 1 && !KEYED_BY_SEVERAL.includes(nameKey(name))) {
        refuse(`only ${listOf(KEYED_BY_SEVERAL)} can take several columns.`);
      }
    }
  }
  if (problems.length > 0) throw new InputError(problems);
}

function renamingAdvice(role: string, hint?: string): string {
  const advice = `\nIf it goes by another name, say so in the spec: data: { columns: { ${role}: ITS_NAME } }.`;
  if (role !== "subject") return hint ? `${advice} ${hint}` : advice;
  return `${advice} In place of a name, ${FILE_NAME} makes each file a participant, and ${ROW_NUMBER} each row.`;
}
