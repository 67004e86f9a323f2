import { CST, Lexer, Parser } from "yaml";
import { EXCESS, SPEC_LIMITS } from "../limits.ts";

/** The parser's stack also holds the document and the value in hand. */
const DEEPEST_STACK = SPEC_LIMITS.nesting + 2;

/** Up to here, faults are left to the full parse, which words them better. */
const MOST_FAULTS = 100;

/** Calls `refuse` as soon as a YAML text passes a limit, since parsing it whole could take minutes. */
export function requireWithinLimits(text: string, refuse: (message: string, offset: number) => never): void {
  const parser = new Parser();
  const faults: CST.ErrorToken[] = [];
  const seen = new Map<CST.TokenType | null, number>();
  const count = (type: CST.TokenType | null): number => seen.get(type) ?? 0;
  const stop = (message: string): never => refuse(message, parser.offset - 1);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) if (token.type === "error") faults.push(token);
    if (faults.length > MOST_FAULTS) refuse(`this is not valid YAML: ${faults[0].message}.`, faults[0].offset);
    const type = CST.tokenType(lexeme);
    seen.set(type, count(type) + 1);
    // Each of these two counts is at most the number of values.
    if (Math.max(count("comma"), count("map-value-ind") + count("seq-item-ind")) > SPEC_LIMITS.values)
      stop(EXCESS.values);
    if (count("alias") > SPEC_LIMITS.aliases) stop(EXCESS.aliases);
    if (parser.stack.length > DEEPEST_STACK) stop(EXCESS.nesting);
    if (parser.stack.some((open) => keysIn(open) > SPEC_LIMITS.keys)) stop(EXCESS.keys);
  }
}

/** Not counting the one in hand. */
function keysIn(token: CST.Token): number {
  const isMapping = token.type === "block-map" || (token.type === "flow-collection" && token.start.source === "{");
  return isMapping ? token.items.length - 1 : 0;
}
