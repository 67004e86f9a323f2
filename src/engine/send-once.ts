import { LRUCache } from "lru-cache";
import { isMapping, mapValues } from "../common/lists.ts";
import { fromBytes, toBytes } from "./bytes.ts";

interface Parcel {
  parcel: number;
  bytes: Uint8Array;
}

const parcels = new WeakMap<object, Parcel>();
let parcelCount = 0;

/**
 * Marks large values that many routine calls take as top-level fields of their input. Each is then put in shared
 * memory once, and a worker gets the same object call after call.
 */
export function sendOnce(...values: unknown[]): void {
  for (const value of values) {
    if (typeof value !== "object" || value === null || parcels.has(value)) continue;
    const content = toBytes(value);
    const bytes = new Uint8Array(new SharedArrayBuffer(content.length));
    bytes.set(content);
    parcels.set(value, { parcel: parcelCount++, bytes });
  }
}

export function pack(input: unknown): unknown {
  return isMapping(input) ? mapValues(input, (value) => parcels.get(value as object) ?? value) : input;
}

const opened = new LRUCache<number, object>({ max: 6 });

export function unpack(input: unknown): unknown {
  return isMapping(input) ? mapValues(input, (value) => (isParcel(value) ? open(value) : value)) : input;
}

function isParcel(value: unknown): value is Parcel {
  return isMapping(value) && typeof value.parcel === "number" && value.bytes instanceof Uint8Array;
}

function open({ parcel, bytes }: Parcel): unknown {
  const value = opened.get(parcel) ?? fromBytes<object>(bytes);
  opened.set(parcel, value);

  return value;
}
