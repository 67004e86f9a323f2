import { createHash } from "node:crypto";
import { stringify } from "safe-stable-stringify";

export function sha256(content: string | NodeJS.ArrayBufferView): string {
  return createHash("sha256").update(content).digest("hex");
}

/** JSON in which key order does not matter and a typed array stands as its bytes. */
export function canonicalJson(value: unknown): string {
  return stringify(value, (_, item) => (ArrayBuffer.isView(item) ? bytesAsText(item) : item)) ?? "null";
}

/** A short name for a value's content. */
export function digest(value: unknown): string {
  return sha256(canonicalJson(value)).slice(0, 24);
}

const digests = new WeakMap<object, string>();

/** For large values that never change and are asked about often. */
export function rememberedDigest(value: object): string {
  const known = digests.get(value) ?? digest(value);
  digests.set(value, known);
  return known;
}

function bytesAsText({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString("base64");
}
