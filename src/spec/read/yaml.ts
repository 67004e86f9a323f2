import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, type Node, parseDocument } from "yaml";
import { InputError, messageOf, type Place } from "../../common/errors.ts";
import type { KeyPath } from "../../common/schema.ts";
import { EXCESS, SPEC_LIMITS } from "../limits.ts";
import { rejoinCalls } from "./rejoin-calls.ts";
import { type Source, type SpecNode, toTree } from "./tree.ts";
import { requireWithinLimits } from "./within-limits.ts";

const PLAIN_WORDS: Record<string, string> = {
  TAB_AS_INDENT: "YAML is indented with spaces, but this line has a tab.",
  DUPLICATE_KEY: "this key is written twice. Keep one of the two.",
  MULTIPLE_DOCS: "a second document starts here, but a spec file holds one spec.",
  BLOCK_AS_IMPLICIT_KEY:
    "a key cannot start here. Check the indentation of this line and the next, and quote text that holds a colon.",
  MULTILINE_IMPLICIT_KEY: 'expected "key: value". Check the indentation, and that a space follows the colon.',
};

/** `placeAt` turns a line and column of `text` into what the user is shown. */
export function parseYaml(text: string, folder: string, placeAt: (line: number, column: number) => Place): SpecNode {
  const lineCounter = new LineCounter();
  for (const { index } of text.matchAll(/(?<=^|\n)/g)) lineCounter.addNewLine(index);
  const placeOfOffset = (offset: number): Place => {
    const { line, col } = lineCounter.linePos(offset);
    return placeAt(line, col);
  };
  const refuse = (message: string, offset: number): never => {
    throw new InputError({ message, place: placeOfOffset(offset) });
  };
  requireWithinLimits(text, refuse);
  const document = parseDocument(text, {
    merge: true,
    prettyErrors: false,
    stringKeys: true,
    // Under "silent", a second document would be dropped without a word.
    logLevel: "error",
    resolveKnownTags: false,
  });
  // Errors after the first are mostly its echoes.
  const [error] = document.errors;
  if (error) refuse(PLAIN_WORDS[error.code] ?? `this is not valid YAML: ${error.message}.`, error.pos[0]);
  const source: Source = { folder, locate: (path, at) => placeOfOffset(offsetOf(document, path, at)) };
  return toTree(valuesOf(document, text, placeOfOffset(0)), source);
}

function valuesOf(document: Document, text: string, start: Place): unknown {
  try {
    rejoinCalls(document, text);
    return document.toJS({ maxAliasCount: SPEC_LIMITS.aliases });
  } catch (error) {
    throw new InputError({ message: inPlainWords(messageOf(error)), place: { file: start.file } });
  }
}

function inPlainWords(fault: string): string {
  if (fault.startsWith("Excessive alias count")) return EXCESS.aliases;
  const alias = /^Unresolved alias.*?: (.*)/.exec(fault)?.[1];
  return alias
    ? `*${alias} refers to no earlier &${alias}. If it is meant as text, put it in quotes: "*${alias}".`
    : `this is not valid YAML: ${fault}.`;
}

/** Goes as far along the path as the text does, which is to an alias for what lies behind one. */
function offsetOf(document: Document, path: KeyPath, at: "key" | { offset: number }): number {
  let key: unknown;
  let value: unknown = document.contents;
  for (const step of path) {
    const pair = isMap(value) ? value.items.find((item) => isScalar(item.key) && item.key.value === step) : undefined;
    const next = isSeq(value) ? value.items[Number(step)] : pair?.value;
    if (!pair && !next) break;
    [key, value] = [pair?.key, next];
  }
  if (at === "key" || !isScalar(value) || value.value === null) return startOf(key ?? value);
  const isQuoted = value.type === "QUOTE_DOUBLE" || value.type === "QUOTE_SINGLE";
  return startOf(value) + at.offset + (isQuoted && at.offset > 0 ? 1 : 0);
}

function startOf(node: unknown): number {
  return isNode(node) ? ((node as Node).range?.[0] ?? 0) : 0;
}
