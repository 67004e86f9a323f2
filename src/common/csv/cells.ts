const BLANKS = new Set(["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "undefined", ".", "[]"]);
const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
/** With a thousands mark that is not also its decimal mark: 1,234.5 or 1 234. */
const GROUPED = /^-?[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;

/** Text that a spreadsheet would run, or that looks as if it had been disarmed already. A negative number is neither. */
export const FORMULA = /^(?!-\d+(\.\d+)?(e[+-]?\d+)?$)'*[=+\-@\t\r＝＋－＠]/;

/** Without the spaces around it, the quotes that those spaces hid, or the apostrophe that disarms a formula. */
export function cleanCell(cell: string): string {
  const text = cell.trim();
  if (text[0] === "'" && FORMULA.test(text)) return text.slice(1);
  return text[0] === '"' && text !== cell && text.endsWith('"') ? text.slice(1, -1).trim() : text;
}

/** Whether it is one of the ways in which R, Python, JavaScript, Stata and Excel write "no value". */
export function isBlank(cell: string): boolean {
  return BLANKS.has(cell.toLowerCase());
}

/** Takes a lone comma as the decimal mark, and TRUE and FALSE as 1 and 0. NaN for what is no number. */
export function numberIn(cell: string): number {
  if (NUMBER.test(cell)) return Number(cell.replace(",", ".")) + 0;
  const text = cell.normalize("NFKC").replace("−", "-");
  const grouped = !NUMBER.test(text) && GROUPED.exec(text);
  const plain = grouped ? text.replaceAll(grouped[1], "") : text;
  if (NUMBER.test(plain)) return numberIn(plain);
  const truth = ["false", "true"].indexOf(text.toLowerCase());
  return truth < 0 ? Number.NaN : truth;
}

/** Whether it could be a decimal or have a thousands mark: 1,234 or 1.234. */
export function isAmbiguous(cell: string): boolean {
  return /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(cell);
}

/** The same for all spellings of a value: `1`, `1.0` and `TRUE`; `a` and `A`; `NA` and nothing. */
export function valueKey(value: unknown): string {
  const text = String(value ?? "").trim();
  if (isBlank(text)) return "";
  const number = numberIn(text);
  return Number.isNaN(number) ? text.normalize().toLowerCase() : String(number);
}

/** The same for all spellings of a column's name: `Trial No`, `trial.no` and `trial_no`. */
export function nameKey(name: string): string {
  return name
    .normalize()
    .trim()
    .toLowerCase()
    .replace(/[\s._-]+/g, "_");
}

const LONGEST_QUOTED = 60;

/** A cell as a message shows it. */
export function quoted(cell: string): string {
  return JSON.stringify(cell.length > LONGEST_QUOTED ? `${cell.slice(0, LONGEST_QUOTED)}…` : cell);
}
