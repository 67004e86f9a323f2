import { readFileSync } from "node:fs";
import { digest, sha256 } from "../common/digest.ts";
import { packageInfo } from "../common/package.ts";

interface Source {
  hash: string;
  imports: string[];
}

/** Static and dynamic imports of our own modules, and files named by a `new URL` relative to the module. */
const RELATIVE_REFERENCE = /(?:from |import[ (]|new URL\()"(\.{1,2}\/[^"]+\.(?:js|wasm))"/g;

const sources = new Map<string, Source>();
const digests = new Map<string, string>();

/** Changes whenever the module, anything that it can load, or the version of a library does. */
export function codeDigest(module: string): string {
  const known = digests.get(module);
  if (known) return known;
  const reachable = new Set([module]);
  for (const url of reachable) for (const imported of sourceOf(url).imports) reachable.add(imported);
  const result = digest([[...reachable].map((url) => sourceOf(url).hash), packageInfo.dependencies]);
  digests.set(module, result);
  return result;
}

function sourceOf(url: string): Source {
  let source = sources.get(url);
  if (!source) {
    const bytes = readFileSync(new URL(url));
    const references = [...bytes.toString("latin1").matchAll(RELATIVE_REFERENCE)];
    source = { hash: sha256(bytes), imports: references.map(([, path]) => new URL(path, url).href) };
    sources.set(url, source);
  }
  return source;
}
