import { InputError, type Place } from "../../common/errors.ts";
import { isMapping } from "../../common/lists.ts";
import type { KeyPath } from "../../common/schema.ts";
import { EXCESS, SPEC_LIMITS } from "../limits.ts";

/** A spec file, or one `--set`. */
export interface Source {
  /** What its paths are relative to. */
  folder: string;
  /** Where a key's name is, or `offset` characters into its value. */
  locate(path: KeyPath, at: "key" | { offset: number }): Place;
}

/** A spec's values, each remembering where it was written, however files and settings have been merged since. */
export interface SpecNode {
  content: string | number | boolean | null | SpecNode[] | Map<string, SpecNode>;
  source: Source;
  /** Its key within `source`. */
  path: KeyPath;
  /** Set on a prior that was written for a model which has since been replaced by another type. */
  outlivedModel?: boolean;
}

export function toTree(value: unknown, source: Source): SpecNode {
  let count = 0;
  const build = (item: unknown, path: KeyPath): SpecNode => {
    if (path.length > SPEC_LIMITS.nesting) refuse(EXCESS.nesting, path);
    if (++count > SPEC_LIMITS.values) refuse(EXCESS.values, path);
    if (Array.isArray(item)) return { content: item.map((child, i) => build(child, [...path, i])), source, path };
    if (!isMapping(item)) return { content: item as SpecNode["content"], source, path };
    const entries = Object.entries(item).map(([key, child]) => [key, build(child, [...path, key])] as const);
    return { content: new Map(entries), source, path };
  };
  const refuse = (message: string, path: KeyPath): never => {
    throw new InputError({ message, place: source.locate(path, "key") });
  };
  return build(value, []);
}

export function toPlain({ content }: SpecNode): unknown {
  if (Array.isArray(content)) return content.map(toPlain);
  return content instanceof Map ? Object.fromEntries([...content].map(([key, node]) => [key, toPlain(node)])) : content;
}

/** Empty for anything but a mapping. */
export function entriesOf(node: SpecNode | undefined): [string, SpecNode][] {
  return node?.content instanceof Map ? [...node.content] : [];
}

export function nodeAt(node: SpecNode | undefined, path: KeyPath): SpecNode | undefined {
  if (!node || path.length === 0) return node;
  const { content } = node;
  const [key, ...rest] = path;
  if (Array.isArray(content)) return nodeAt(content[Number(key)], rest);
  return content instanceof Map ? nodeAt(content.get(String(key)), rest) : undefined;
}

/** A copy without a key. A path that leads into a list removes the whole list. */
export function without(node: SpecNode, [key, ...rest]: KeyPath): SpecNode {
  const child = nodeAt(node, [key]);
  if (!child || !(node.content instanceof Map)) return node;
  const content = new Map(node.content);
  if (rest.length === 0 || Array.isArray(child.content)) content.delete(String(key));
  else content.set(String(key), without(child, rest));
  return { ...node, content };
}

/** Puts a node under a path of new mappings, ready to be merged over a spec. */
export function nested(path: KeyPath, node: SpecNode): SpecNode {
  return path.reduceRight<SpecNode>((inner, key) => ({ ...node, content: new Map([[String(key), inner]]) }), node);
}

export function placeOf({ source, path }: SpecNode, at: "key" | { offset: number } = { offset: 0 }): Place {
  return source.locate(path, at);
}

export function printKey(path: KeyPath): string {
  return path.map((key, i) => (typeof key === "number" ? `[${key + 1}]` : `${i ? "." : ""}${key}`)).join("");
}
