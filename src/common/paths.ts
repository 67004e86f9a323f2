import { relative, sep } from "node:path";

/** A relative path with `/` between its parts, which reads the same on every system. */
export function portablePath(from: string, to: string): string {
  return relative(from, to).split(sep).join("/");
}
