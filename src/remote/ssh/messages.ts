import { fromBytes } from "../../engine/bytes.ts";
import type { Cache } from "../../engine/cache.ts";
import { readSealed } from "../../engine/sealed-file.ts";
import type { Entry } from "../work/journal.ts";
import type { Order } from "../work/order.ts";

/** A file of the cache. It is named by a key that the receiver must already know, and never by a path. */
export interface Item {
  key: string;
  kind: "result" | "checkpoint";
}

export type Parcel = Item & { type: "parcel"; value: unknown };

/** From the user's machine: `work` or `stop`, and then a reply for each item that the far side says it `lacks`. */
export type Request =
  | { type: "work"; id: string; order: Order }
  | { type: "stop"; id: string; keys: string[] }
  | Parcel
  | { type: "none" }
  /** The journal's end has arrived. */
  | { type: "received" };

/** From the far side, whose last word is the journal's end, or that the worker is `gone`. */
export type Reply =
  { type: "lacks"; items: Item[] } | { type: "attached" } | Parcel | Entry | { type: "gone"; lastWords: string };

export function parcelOf(cache: Cache, { key, kind }: Item): Parcel | undefined {
  const bytes = readSealed(cache.file(key, kind));
  return bytes && { type: "parcel", key, kind, value: fromBytes(bytes) };
}
