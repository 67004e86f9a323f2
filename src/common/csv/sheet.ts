import { parse } from "node:path";
import { InputError, type Place } from "../errors.ts";
import { numberFor } from "../lists.ts";
import { withCommas } from "../words.ts";
import { cleanCell, isAmbiguous, isBlank, numberIn, quoted } from "./cells.ts";
import { FILE_NAME, positionsOf } from "./columns.ts";
import { type CsvFile, forEachRow, linesIn } from "./file.ts";

const MOST_ROWS = 5_000_000;

/** Each distinct text is held once, and so is read, checked and mapped once. */
interface Column {
  texts: readonly string[];
  codes: Int32Array;
}

/** Chosen columns of one or more files, as text. Rows are numbered from 0. */
export class Sheet {
  private readonly columns: Map<string, Column>;
  private readonly files: Pick<CsvFile, "path" | "delimiter">[];
  private readonly fileOf: Int32Array;
  private readonly lineOf: Int32Array;

  /** `advice` says what to do about a column that a file lacks. */
  static read(files: CsvFile[], names: string[], advice: (name: string) => string = () => ""): Sheet {
    const capacity = files.reduce((total, file) => total + linesIn(file.body) + 1, 0);
    if (capacity > MOST_ROWS + files.length) {
      const message = `the data have more than ${withCommas(MOST_ROWS)} rows, which is the limit.`;
      throw new InputError({ message, place: { file: files[0].path } });
    }
    const wanted = [...new Set(names)];
    const builders = wanted.map(() => ({ seen: new Map<string, number>(), codes: new Int32Array(capacity) }));
    const [fileOf, lineOf] = [new Int32Array(capacity), new Int32Array(capacity)];
    let size = 0;
    for (const [index, file] of files.entries()) {
      const positions = positionsOf(file, wanted, advice);
      const stem = parse(file.path).name;
      const madeUp = (name: string): string => (name === FILE_NAME ? stem : String(size + 1));
      const first = size;
      forEachRow(file, (cells, line) => {
        for (let column = 0; column < builders.length; column++) {
          const { seen, codes } = builders[column];
          const text = positions[column] < 0 ? madeUp(wanted[column]) : cleanCell(cells[positions[column]]);
          codes[size] = numberFor(seen, text);
        }
        fileOf[size] = index;
        lineOf[size++] = line;
      });
      if (size === first) {
        const message = "this file is empty below its header: it has no rows of values.";
        throw new InputError({ message, place: { file: file.path, line: file.headerLine } });
      }
    }
    const columns = builders.map(({ seen, codes }, at) => [wanted[at], { texts: [...seen.keys()], codes }] as const);
    const sources = files.map(({ path, delimiter }) => ({ path, delimiter }));
    return new Sheet(new Map(columns), sources, fileOf, lineOf.subarray(0, size));
  }

  private constructor(columns: Sheet["columns"], files: Sheet["files"], fileOf: Int32Array, lineOf: Int32Array) {
    this.columns = columns;
    this.files = files;
    this.fileOf = fileOf;
    this.lineOf = lineOf;
  }

  get size(): number {
    return this.lineOf.length;
  }

  placeOf(row: number): Place {
    return { file: this.files[this.fileOf[row]].path, line: this.lineOf[row] };
  }

  fail(row: number, message: string): never {
    throw new InputError({ message, place: this.placeOf(row) });
  }

  cell(name: string, row: number): string {
    const { texts, codes } = this.column(name);
    return texts[codes[row]];
  }

  /** A value for each row. `read` is called once for each distinct text, with the first row that has it. */
  map<Value>(name: string, read: (text: string, row: number) => Value): Value[] {
    const { texts, codes } = this.column(name);
    const known = new Array<Value>(texts.length);
    const values = new Array<Value>(this.size);
    for (let row = 0; row < values.length; row++) {
      const code = codes[row];
      if (!(code in known)) known[code] = read(texts[code], row);
      values[row] = known[code];
    }
    return values;
  }

  /** Each distinct text, with the first row that has it. */
  distinct(name: string): Map<string, number> {
    const firstRows = new Map<string, number>();
    this.map(name, (text, row) => firstRows.set(text, row));
    return firstRows;
  }

  /** `advice` is for a column that holds words. */
  numbers(name: string, advice = ""): number[] {
    this.refuseThousands(name);
    return this.map(name, (text, row) => {
      const number = numberIn(text);
      if (Number.isFinite(number)) return number;
      const found = isBlank(text) ? "missing." : `${quoted(text)}.${/^\p{L}+$/u.test(text) ? advice : ""}`;
      return this.fail(row, `"${name}" must be a number, but is ${found}`);
    });
  }

  filter(keep: (row: number) => boolean): Sheet {
    const rows = this.lineOf.map((_, row) => row).filter(keep);
    if (rows.length === this.size) return this;
    const pick = (values: Int32Array): Int32Array => rows.map((row) => values[row]);
    const columns = [...this.columns].map(([name, { texts, codes }]) => [name, { texts, codes: pick(codes) }] as const);
    return new Sheet(new Map(columns), this.files, pick(this.fileOf), pick(this.lineOf));
  }

  private column(name: string): Column {
    const column = this.columns.get(name);
    if (!column) throw new Error(`The column "${name}" was not read.`);
    return column;
  }

  /** 1,234 is a decimal only where the rest of its column or the file's semicolons say so, and 1.234 unless they don't. */
  private refuseThousands(name: string): void {
    const cells = [...this.distinct(name)];
    const isDecimalMark = (mark: string): boolean =>
      cells.some(([text]) => /([.,])\d*(e[+-]?\d+)?$/i.exec(text)?.[1] === mark && !isAmbiguous(text));
    const [comma, point] = [isDecimalMark(","), isDecimalMark(".")];
    for (const [text, row] of cells) {
      if (!isAmbiguous(text)) continue;
      const semicolons = this.files[this.fileOf[row]].delimiter === ";";
      if (text.includes(",") ? comma || (semicolons && !point) : point || !comma) continue;
      const readings = `${text.replace(",", ".")} or ${text.replace(/[.,]/, "")}`;
      this.fail(row, `"${name}" is ${quoted(text)}, which could mean ${readings}. Save it without a thousands mark.`);
    }
  }
}
