import { TextError } from "../common/errors.ts";

export interface Token {
  kind: "keyword" | "name" | "number" | "symbol" | "end";
  /** Keywords in lower case, and names without their backticks. */
  text: string;
  offset: number;
}

const WORD = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_.]*`;
const NUMBER = String.raw`[-+−]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`;
const TOKEN = new RegExp(`(${WORD})|\`((?:[^\`]|\`\`)+)\`|(${NUMBER})|([<>=]=?|[()])|\\S`, "gu");
const WHOLE_WORD = new RegExp(`^${WORD}$`, "u");
const KEYWORD = /^(?:and|or|not)$/i;

/** What people who write R, Python or decimal commas are likely to have meant. */
const HINTS: Record<string, string> = {
  "&": ' Write "and".',
  "|": ' Write "or".',
  "!": ' Write "not".',
  "~": ' Write "not".',
  ",": " Write decimals with a point, and give each rule its own item in the list.",
  "≥": ' Write ">=".',
  "≤": ' Write "<=".',
};

/** Ends with a token of kind "end". */
export function tokensOf(text: string): Token[] {
  const tokens = [...text.matchAll(TOKEN)].map(({ 0: all, 1: word, 2: quoted, 3: number, 4: symbol, index }): Token => {
    const offset = index;
    if (word && KEYWORD.test(word)) return { kind: "keyword", text: word.toLowerCase(), offset };
    if (word || quoted) return { kind: "name", text: word ?? quoted.replaceAll("``", "`"), offset };
    // Papers and word processors print the minus sign as U+2212.
    if (number) return { kind: "number", text: number.replace("−", "-"), offset };
    if (symbol) return { kind: "symbol", text: symbol === "==" ? "=" : symbol, offset };
    throw new TextError(`"${all}" has no meaning in a rule.${HINTS[all] ?? ""}`, offset);
  });
  return [...tokens, { kind: "end", text: "", offset: text.trimEnd().length }];
}

/** A feature's name as a rule spells it: between backticks unless it is a plain word. */
export function spellName(name: string): string {
  return WHOLE_WORD.test(name) && !KEYWORD.test(name) ? name : `\`${name.replaceAll("`", "``")}\``;
}
