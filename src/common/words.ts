import { closest, distance } from "fastest-levenshtein";

/** ` Did you mean "x"?` for a near miss, and otherwise nothing. */
export function didYouMean(written: string, known: readonly string[]): string {
  if (known.length === 0) return "";
  const typed = written.slice(0, 100).toLowerCase();
  const nearest = closest(typed, known);
  const isNear = distance(typed, nearest.toLowerCase()) <= Math.max(2, typed.length / 3);
  return isNear ? ` Did you mean "${nearest}"?` : "";
}

/** "a", "a and b", "a, b and c". */
export function listOf(items: readonly (string | number)[], conjunction: "and" | "or" = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** "a, b, c and 4 others". */
export function shortList(items: readonly string[], most: number, other = "other"): string {
  return listOf(items.length > most ? [...items.slice(0, most), countOf(items.length - most, other)] : items);
}

/** "1 trial", "2,000 trials". */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${withCommas(count)} ${count === 1 ? singular : plural}`;
}

export function withCommas(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function percent(share: number, decimals = 0): string {
  return `${(100 * share).toFixed(decimals)}%`;
}

/** Rounds to significant digits, so that printing shows no more than those. */
export function significant(value: number, digits = 3): number {
  return Number(value.toPrecision(digits));
}

export function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}
